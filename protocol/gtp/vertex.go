package gtp

import (
	"fmt"
	"slices"
	"strings"

	"outflank/engine/board"
	"outflank/protocol/record"
)

// Columns is a way to letter the last two columns of a 10x10 board.
type Columns uint8

const (
	// AutoColumns is WithI until a command of GoGui's comes, and then SkipI.
	AutoColumns Columns = iota
	// WithI has I and J, as Quarry does.
	WithI
	// SkipI has J and K, as GoGui and every Go program do.
	SkipI
)

var columnsNames = []string{"auto", "ij", "jk"}

// String returns the name that ParseColumns reads.
func (c Columns) String() string { return columnsNames[c] }

// ParseColumns reads auto, ij or jk in any letter case.
func ParseColumns(name string) (Columns, error) {
	if i := slices.Index(columnsNames, strings.ToLower(name)); i >= 0 {
		return Columns(i), nil
	}
	return AutoColumns, fmt.Errorf("unknown column letters %q: want one of %s", name, strings.Join(columnsNames, ", "))
}

// format spells a move. On a finished board a controller expects a pass.
func (c Columns) format(move board.Square) string {
	if move == board.Pass || move == board.NoMove {
		return board.Pass.String()
	}
	text := []byte(move.String())
	if c == SkipI && text[0] >= 'i' {
		text[0]++
	}
	return string(text)
}

func (c Columns) parse(word string) (board.Square, error) {
	text := []byte(strings.ToLower(word))
	if c == SkipI {
		switch text[0] {
		case 'i':
			return board.NoMove, because(errSyntax, fmt.Errorf("%q: the columns after H are J and K", word))
		case 'j', 'k':
			text[0]--
		}
	}
	move, err := record.ParseMove(string(text))
	if err != nil {
		return board.NoMove, because(errSyntax, fmt.Errorf("%q is not a square or pass", word))
	}
	return move, nil
}

func parseColor(word string) (board.Color, error) {
	switch strings.ToLower(word) {
	case "b", "black":
		return board.Black, nil
	case "w", "white":
		return board.White, nil
	}
	return board.Vacant, because(errSyntax, fmt.Errorf("%q is not black or white", word))
}
