package record

import (
	"fmt"
	"strconv"
	"strings"

	"outflank/engine/board"
)

// obfPadding is the score of "--:-127", which fills up a list of moves.
const obfPadding = -127

func isScoreSeparator(c byte) bool { return c == ';' || c == ',' || c == '"' || isSpace(c) }

// readScores collects the scores after a board's side to move: "G8:+18", the
// same as "g8 +18", and "; +18;". Anything else is some program's note.
func (r *Record) readScores(text string) error {
	cells := r.Game.Start().Size().Cells()
	for first := true; text != ""; first = false {
		gap, field := span(text, isScoreSeparator)
		move, rest, hasMove := cutMove(field)
		rest, hasColon := strings.CutPrefix(skipSpace(rest), ":")
		token, after := span(skipSpace(rest), func(c byte) bool { return !isScoreSeparator(c) })
		text = after
		switch {
		case hasMove && (hasColon || first && strings.IndexAny(token, "+-") == 0 && !likeMoves(token)):
		case !hasMove && first && strings.Contains(gap, ";") && (after == "" || after[0] == ';'):
		default:
			continue
		}
		score, err := strconv.Atoi(strings.TrimSuffix(token, "."))
		if err == nil && -cells <= score && score <= cells {
			if r.Expected == nil {
				r.Expected = make([]MoveScore, 0, min(strings.Count(after, ":")+1, cells))
			}
			r.Expected = append(r.Expected, MoveScore{move, score})
		} else if _, isNumber := parseNumber(token); hasMove && score != obfPadding && (err == nil || !isNumber) {
			// A number with decimals is an estimate, and binds nobody.
			return fmt.Errorf("the score of %s is %s: expected discs from -%d to +%[3]d", move, quote(token), cells)
		}
	}
	return nil
}

// appendOBF writes each position of the game, or a board with its scores.
func appendOBF(out []byte, r *Record) []byte {
	for i, position := range r.Game.Positions() {
		out = append(out, position.String()...)
		if i == 0 && len(r.Expected) > 0 {
			out = appendScores(append(out, ';'), r.Expected)
		}
		out = append(out, '\n')
	}
	return out
}

func appendScores(out []byte, scores []MoveScore) []byte {
	for _, expected := range scores {
		out = append(out, ' ')
		if expected.Move != board.NoMove {
			out = append(appendUpperMove(out, expected.Move), ':')
		}
		if expected.Score >= 0 {
			out = append(out, '+')
		}
		out = append(strconv.AppendInt(out, int64(expected.Score), 10), ';')
	}
	return out
}
