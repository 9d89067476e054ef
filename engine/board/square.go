package board

import "strconv"

// Square names a move: a column and a row on a board of any size, or Pass.
type Square uint8

const (
	// Pass is the move of a side that cannot place a disc.
	Pass Square = 0xFE
	// NoMove stands where a move would be if the game were not over.
	NoMove Square = 0xFF
)

// SquareAt returns the square in a column and row, both counted from 0 at a1.
// Neither may exceed 14.
func SquareAt(col, row int) Square { return Square(row<<4 | col) }

// Col returns the column, 0 for a.
func (s Square) Col() int { return int(s & 15) }

// Row returns the row, 0 for the top one.
func (s Square) Row() int { return int(s >> 4) }

// String returns "f5", "pass" or "none".
func (s Square) String() string {
	switch s {
	case Pass:
		return "pass"
	case NoMove:
		return "none"
	}
	return squareNames[s]
}

// MarshalText spells the square as String does.
func (s Square) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

var squareNames = func() (names [256]string) {
	for s := range names {
		names[s] = string(rune('a'+Square(s).Col())) + strconv.Itoa(Square(s).Row()+1)
	}
	return names
}()

// Color is a side, or the content of a square.
type Color uint8

// The two sides, and the content of a square that neither holds.
const (
	Black Color = iota
	White
	Vacant
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "black", "white" or "vacant".
func (c Color) String() string { return [...]string{"black", "white", "vacant"}[c] }

// Symbol returns 'X', 'O' or '-'.
func (c Color) Symbol() byte { return "XO-"[c] }
