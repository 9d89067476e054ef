package report

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"outflank/protocol/record"
)

// Selection chooses the games to review. The zero value takes them all.
type Selection struct {
	// Number, if not zero, is the place of the one game wanted.
	Number int
	// Player has words that must all be in one player's name, in any order and letter case.
	Player string
}

// Games numbers the records, bad ones included, and yields those chosen, yet
// to be reviewed. It is an error if a choice matches none.
func (s Selection) Games(records iter.Seq2[*record.Record, error]) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		number, yielded := 0, false
		for r, err := range records {
			bad, _ := errors.AsType[*record.Error](err)
			ofFile := bad != nil && bad.Source.Game == 0
			if !ofFile {
				number++
			}
			if ofFile || (s.Number == 0 || s.Number == number) && (err != nil || s.hasPlayer(r)) {
				if yielded = true; !yield(Game{Number: number, Record: r, Err: err}) {
					return
				}
			}
			if number > 0 && number == s.Number {
				break
			}
		}
		if !yielded && s != (Selection{}) {
			yield(Game{Err: s.noneAmong(number)})
		}
	}
}

func (s Selection) noneAmong(games int) error {
	if games < s.Number {
		return fmt.Errorf("there is no game %d: the input has %d", s.Number, games)
	}
	return fmt.Errorf("no game chosen has a player named %q", s.Player)
}

func (s Selection) hasPlayer(r *record.Record) bool {
	matches := func(name string) bool {
		have := words(name)
		return !slices.ContainsFunc(words(s.Player), func(word string) bool { return !slices.Contains(have, word) })
	}
	return matches(r.Black) || matches(r.White)
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
}
