package view

import (
	"strconv"
	"time"
)

// Seconds returns a duration in seconds, to the microsecond, so that it prints briefly.
func Seconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }

// Count spells n with commas between its thousands.
func Count(n uint64) string {
	text := strconv.FormatUint(n, 10)
	for i := len(text) - 3; i > 0; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Speed returns nodes a second, or zero if no time has passed.
func Speed(nodes uint64, d time.Duration) uint64 {
	if d <= 0 {
		return 0
	}
	return uint64(float64(nodes) / d.Seconds())
}
