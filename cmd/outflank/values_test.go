package main

import (
	"testing"
	"time"

	"outflank/engine/board"
)

func TestParseTimeLimit(t *testing.T) {
	const refused = 0
	for text, want := range map[string]time.Duration{
		"250ms": 250 * time.Millisecond, "1m30s": 90 * time.Second, "2": 2 * time.Second, ".05": 50 * time.Millisecond,
		"0": refused, "-1": refused, "": refused, "NaN": refused, "inf": refused, "1,5": refused, "99999999999": refused,
	} {
		if got, err := parseTimeLimit(text); got != want || (err != nil) != (want == refused) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
}

// Whatever a flag's parser accepts is in range, and reads back as it prints.
func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"8", "10x10", "8x10", "all", "1.5", "2h", "-1", "18446744073709551616"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := parseDuration(text); err == nil {
			if again, _ := parseDuration(d.String()); d < 0 || again != d {
				t.Errorf("duration %v reads back as %v", d, again)
			}
		}
		if size, err := parseSize(text); err == nil {
			if again, _ := parseSize(size.String()); size != board.Size8 && size != board.Size10 || again != size {
				t.Errorf("size %v reads back as %v", size, again)
			}
		}
		if top, err := parseTop(text); err == nil && top < 1 {
			t.Errorf("top is %d", top)
		}
	})
}
