package record

import (
	"fmt"
	"strings"

	"outflank/engine/board"
)

func parseLine(line string, defaults Defaults) (*Record, error) {
	record := newRecord(defaults.Start)
	if _, _, isMove := cutMove(line); !isMove {
		start, rest, err := cutBoard(line, defaults.Rules.Variant)
		if err != nil {
			return nil, err
		}
		record, line = newRecord(start), rest
		if strings.Contains(line, ":") {
			return record, record.readScores(line)
		}
	}
	for {
		if line = strings.TrimLeft(line, " \t,;-"); line == "" || line[0] == '%' {
			return record, nil
		}
		move, rest, ok := cutMove(line)
		if !ok {
			return nil, fmt.Errorf("%s is not a move", quote(line))
		}
		if err := record.play(anySide, move, Note{}); err != nil {
			return nil, err
		}
		line = rest
	}
}

// appendTranscript leaves passes out, as other programs expect, and puts the
// board first unless it is the usual one.
func appendTranscript(out []byte, r *Record) []byte {
	if !r.hasUsualStart() || len(r.Game.Moves()) == 0 {
		out = append(out, r.Game.Start().String()...)
		if len(r.Game.Moves()) > 0 {
			out = append(out, ';')
		}
	}
	for _, move := range r.Game.Moves() {
		if move != board.Pass {
			out = append(out, move.String()...)
		}
	}
	return append(out, '\n')
}

func (r *Record) hasUsualStart() bool {
	return r.Game.Start().WithVariant(board.Standard) == board.Initial(board.Othello())
}
