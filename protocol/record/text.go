package record

import (
	"math"
	"strconv"
	"strings"
	"time"
)

func lower(letter byte) byte { return letter | 0x20 }
func isDigit(c byte) bool    { return c-'0' < 10 }
func isLetter(c byte) bool   { return lower(c)-'a' < 26 }
func isSpace(c byte) bool    { return c == ' ' || c-'\t' < 5 }

func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

// span splits text after its leading bytes that pass the test.
func span(text string, test func(byte) bool) (head, rest string) {
	i := 0
	for i < len(text) && test(text[i]) {
		i++
	}
	return text[:i], text[i:]
}

// cutAt is strings.Cut for the few bytes of a move, where it is much faster.
func cutAt(text string, separator byte) (before, after string, found bool) {
	for i := range len(text) {
		if text[i] == separator {
			return text[:i], text[i+1:], true
		}
	}
	return text, "", false
}

func skipSpace(text string) string {
	_, rest := span(text, isSpace)
	return rest
}

func cutPrefixFold(text, prefix string) (rest string, ok bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

// known drops the question marks that stand for an unknown name or date.
func known(text string) string {
	if strings.HasPrefix(text, "?") && strings.Trim(text, "?.") == "" {
		return ""
	}
	return text
}

// quote makes a piece of input short and safe enough for a message.
func quote(text string) string {
	const longest = 24
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return strconv.Quote(text)
}

// parseNumber reads a finite number, with a decimal point or a decimal comma.
func parseNumber(text string) (float64, bool) {
	if text == "" {
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil {
		number, err = strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	}
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, false
	}
	return number, true
}

// parseDuration reads [[hours:]minutes:]seconds, and gives 0 for anything else.
func parseDuration(text string) time.Duration {
	total := 0.0
	for more := true; more; {
		var part string
		part, text, more = cutAt(text, ':')
		number, ok := parseNumber(part)
		if !ok {
			return 0
		}
		total = 60*total + number
	}
	return fromSeconds(total)
}

// fromSeconds gives 0 for a time that is negative or too long to be meant.
func fromSeconds(seconds float64) time.Duration {
	if seconds < 0 || seconds > 1e9 {
		return 0
	}
	return time.Duration(math.Round(seconds * float64(time.Second)))
}

// toSeconds divides only once, unlike Duration.Seconds, so that 1.14 prints as 1.14.
func toSeconds(d time.Duration) float64 { return float64(d) / float64(time.Second) }

func formatSeconds(d time.Duration) string { return strconv.FormatFloat(toSeconds(d), 'f', -1, 64) }

func formatScore(score float64) string { return strconv.FormatFloat(score, 'f', 2, 64) }
