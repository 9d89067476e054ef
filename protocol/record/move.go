package record

import (
	"fmt"
	"strings"

	"outflank/engine/board"
)

// ParseMove reads a square from a1 to j10, or a pass written as pass, pa, ps
// or 0000, in any letter case.
func ParseMove(text string) (board.Square, error) {
	move, rest, ok := cutMove(text)
	if !ok || rest != "" {
		return board.NoMove, fmt.Errorf("%s is not a move: expected a square such as f5, or pass", quote(text))
	}
	return move, nil
}

var passWords = [...]string{"pass", "pa", "ps", "0000"}

// cutMove reads the move that text begins with.
func cutMove(text string) (move board.Square, rest string, ok bool) {
	if move, rest, ok = cutSquare(text); ok {
		return move, rest, true
	}
	for _, word := range passWords {
		if rest, ok = cutPrefixFold(text, word); ok {
			return board.Pass, rest, true
		}
	}
	return board.NoMove, text, false
}

// startsWithMove tells "pa" and "paf5" from "paris".
func startsWithMove(text string) bool {
	move, rest, ok := cutMove(text)
	if ok && move == board.Pass && rest != "" && isLetter(rest[0]) {
		_, _, ok = cutMove(rest)
	}
	return ok
}

func cutSquare(text string) (square board.Square, rest string, ok bool) {
	if len(text) < 2 {
		return board.NoMove, text, false
	}
	col, row := int(lower(text[0])-'a'), int(text[1]-'1')
	switch {
	case col >= int(board.Size10) || row > 8:
		return board.NoMove, text, false
	// In "a10000" the zeros are a pass.
	case strings.HasPrefix(text[1:], "10") && (len(text)-2-len(strings.TrimLeft(text[2:], "0")))%4 != 0:
		return board.SquareAt(col, 9), text[3:], true
	}
	return board.SquareAt(col, row), text[2:], true
}

// appendUpperMove spells a move as Edax and NBoard do.
func appendUpperMove(out []byte, move board.Square) []byte {
	if move == board.Pass {
		return append(out, "PA"...)
	}
	return append(append(out, 'A'+byte(move.Col())), move.String()[1:]...)
}
