package record

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"outflank/engine/board"
)

// ParseBoard reads a FEN, or a board's cells and its side to move. The text
// decides the size, and rules the variant.
func ParseBoard(text string, rules board.Rules) (board.Position, error) {
	position, rest, err := cutBoard(strings.TrimSpace(text), rules.Variant)
	if rest = strings.TrimLeft(rest, "; \t"); err == nil && rest != "" {
		err = fmt.Errorf("unexpected %s after the side to move", quote(rest))
	}
	return position, err
}

var errNoSide = errors.New("the board has no side to move: add X or O")

// cutBoard reads the board or FEN that text begins with. With errNoSide it
// still returns the discs.
func cutBoard(text string, variant board.Variant) (position board.Position, rest string, err error) {
	if isFEN(text) {
		return cutFEN(text, variant)
	}
	cells, rest, err := cutCells(text)
	if err != nil {
		return position, rest, err
	}
	side, rest, hasSide := cutSide(rest)
	zero, err := zeroColor(cells)
	if err != nil {
		return position, rest, err
	}
	position = placeCells(cells, zero, variant)
	if !hasSide {
		return position, rest, errNoSide
	}
	return position.WithSide(colorOf(side, zero)), rest, nil
}

// What a byte can be on a board. The first three are in the order of board.Color.
const (
	blackCell = 1 + iota
	whiteCell
	emptyCell
	zeroCell // black to Egaroucid, white to NBoard
)

var cellKinds = [256]uint8{
	'X': blackCell, 'x': blackCell, '*': blackCell, 'B': blackCell, 'b': blackCell,
	'O': whiteCell, 'o': whiteCell, 'W': whiteCell, 'w': whiteCell, '1': whiteCell,
	'-': emptyCell, '.': emptyCell, '_': emptyCell,
	'0': zeroCell,
}

func isCell(c byte) bool { return cellKinds[c] != 0 }

func colorOf(cell byte, zero board.Color) board.Color {
	if cell == '0' {
		return zero
	}
	return board.Color(cellKinds[cell] - blackCell)
}

// cutCells reads a board's cells, which may come in groups.
func cutCells(text string) (cells, rest string, err error) {
	small, large := board.Size8.Cells(), board.Size10.Cells()
	cells, rest = span(text, isCell)
	singly := len(cells) == 1
	afterSmall := rest
	for len(cells) < large && (singly || len(cells) != small) {
		_, next := span(rest, func(c byte) bool { return isSpace(c) || c == '/' })
		group, after := span(next, isCell)
		if _, _, named := cutSideName(next); named || group == "" || singly != (len(group) == 1) {
			break
		}
		if cells, rest = cells+group, after; len(cells) == small {
			afterSmall = rest
		}
	}
	switch count := len(cells); {
	case count == small || count == large:
		return cells, rest, nil
	case singly && small < count && count < small+4: // the side to move looked like one more
		return cells[:small], afterSmall, nil
	case (count == small+1 || count == large+1) && !hasSide(rest): // no space before it
		return cells[:count-1], text[len(text)-len(rest)-1:], nil
	}
	return "", text, cellCountError(len(cells), rest)
}

// cellCountError explains why count cells, with rest after them, are no board.
func cellCountError(count int, rest string) error {
	if stray, _ := utf8.DecodeRuneInString(rest); rest != "" && !strings.ContainsRune(" \t;,%#\"", stray) {
		return fmt.Errorf("cell %d of the board is %s: expected X, O or -", count+1, quote(string(stray)))
	}
	for side := 4; side*side <= count; side++ {
		if _, err := board.SizeOf(side); err != nil && side*side == count {
			return err
		}
	}
	return fmt.Errorf("the board has %d cells: expected 64 or 100", count)
}

// zeroColor finds which colour the digit 0 stands for.
func zeroColor(cells string) (board.Color, error) {
	if !strings.Contains(cells, "0") {
		// It can still name the side to move.
		if strings.Contains(cells, "1") {
			return board.Black, nil
		}
		return board.White, nil
	}
	black, white := strings.ContainsAny(cells, "Xx*Bb"), strings.ContainsAny(cells, "OoWw1")
	switch {
	case black == white:
		return 0, errors.New("the digit 0 could be either colour on this board: use X and O")
	case black:
		return board.White, nil
	}
	return board.Black, nil
}

// placeCells sets up 64 or 100 cells, Black to move.
func placeCells(cells string, zero board.Color, variant board.Variant) board.Position {
	var discs [3][2]uint64
	for i := range len(cells) {
		discs[colorOf(cells[i], zero)][i/64] |= 1 << (i % 64)
	}
	rules := board.Rules{Size: board.Size8, Variant: variant}
	if len(cells) == board.Size10.Cells() {
		rules.Size = board.Size10
	}
	black, white := discs[board.Black], discs[board.White]
	return board.NewPosition(rules, board.Board{
		Own: board.Bits{Lo: black[0], Hi: black[1]},
		Opp: board.Bits{Lo: white[0], Hi: white[1]},
	}, board.Black)
}

// cutSide reads the side to move, and returns it as a cell.
func cutSide(text string) (side byte, rest string, ok bool) {
	_, field := span(text, func(c byte) bool { return isSpace(c) || c == ';' || c == ',' || c == '"' })
	side, rest, ok = cutSideName(field)
	if !ok {
		if field == "" || !isCell(field[0]) || cellKinds[field[0]] == emptyCell {
			return 0, text, false
		}
		side, rest = field[0], field[1:]
		if rest != "" && (isAlphanumeric(rest[0]) || isCell(rest[0])) && !startsWithMove(rest) {
			return 0, text, false
		}
	}
	if after, ok := cutPrefixFold(skipSpace(rest), "to move"); ok {
		rest = after
	}
	return side, rest, true
}

func hasSide(text string) bool {
	_, _, ok := cutSide(text)
	return ok
}

func cutSideName(text string) (side byte, rest string, ok bool) {
	if rest, ok = cutPrefixFold(text, "black"); ok {
		return 'X', rest, true
	}
	rest, ok = cutPrefixFold(text, "white")
	return 'O', rest, ok
}
