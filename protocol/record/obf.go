package record

import (
	"fmt"
	"strconv"
	"strings"

	"outflank/engine/board"
)

// obfPadding is the score of "--:-127", which fills up a list of moves.
const obfPadding = -127

// readScores reads the fields after an OBF line's side to move. Those that are
// neither "move:score" nor a bare score are other programs' notes.
func (r *Record) readScores(fields string) error {
	for field := range strings.SplitSeq(fields, ";") {
		moveText, scoreText, hasMove := strings.Cut(field, ":")
		move := board.NoMove
		if moveText = strings.TrimSpace(moveText); !hasMove {
			scoreText = moveText
		} else if moveText != "--" {
			var rest string
			if move, rest, hasMove = cutMove(moveText); !hasMove || rest != "" {
				continue
			}
		}
		if scoreText == "" && !hasMove {
			continue
		}
		score, err := strconv.Atoi(strings.TrimSpace(scoreText))
		switch cells := r.Game.Start().Size().Cells(); {
		case err == nil && -cells <= score && score <= cells:
			if r.Expected == nil {
				r.Expected = make([]MoveScore, 0, min(strings.Count(fields, ":")+1, cells))
			}
			r.Expected = append(r.Expected, MoveScore{move, score})
		case move != board.NoMove && score != obfPadding:
			return fmt.Errorf("%s does not give a final score in discs", quote(strings.TrimSpace(field)))
		}
	}
	return nil
}

// appendOBF writes each position of the game, or a board with its scores.
func appendOBF(out []byte, r *Record) []byte {
	for _, position := range r.Game.Positions() {
		out = append(append(out, position.String()...), ';')
		for _, expected := range r.Expected {
			out = append(out, ' ')
			if expected.Move != board.NoMove {
				out = append(appendUpperMove(out, expected.Move), ':')
			}
			out = fmt.Appendf(out, "%+d;", expected.Score)
		}
		out = append(out, '\n')
	}
	return out
}

// appendUpperMove spells a move as Edax and NBoard do.
func appendUpperMove(out []byte, move board.Square) []byte {
	if move == board.Pass {
		return append(out, "PA"...)
	}
	return append(append(out, 'A'+byte(move.Col())), move.String()[1:]...)
}
