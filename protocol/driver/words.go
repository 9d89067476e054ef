package driver

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// CutWord splits off the first word of a line, in lower case. Both parts are trimmed.
func CutWord(line string) (word, rest string) {
	word = strings.TrimSpace(line)
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word, rest = word[:end], strings.TrimSpace(word[end:])
	}
	return strings.ToLower(word), rest
}

// ParseInt reads a whole number from low to high. Its error names the number as what.
func ParseInt(what, text string, low, high int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d, not %q", what, low, high, text)
	}
	return n, nil
}

// maxTime is as good as no limit, and leaves room to add clocks up.
const maxTime = 365 * 24 * time.Hour

// ParseTime reads a number of units, which may have a fraction. A negative one,
// as sent for a clock that has run out, gives zero.
func ParseTime(what, text string, unit time.Duration) (time.Duration, error) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(n) {
		return 0, fmt.Errorf("%s must be a number, not %q", what, text)
	}
	return time.Duration(min(max(n*float64(unit), 0), float64(maxTime))), nil
}
