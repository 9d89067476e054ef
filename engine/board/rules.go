// Package board holds the rules of Reversi on bitboards.
//
// Position is the type for everyday use: it knows its rules and whose turn it
// is, and refuses illegal moves. Board is the bare pair of disc sets that a
// search works on, with kernels in plain Go, AVX2 and AVX-512 behind it.
package board

import (
	"fmt"
	"strings"
)

// Size is the length of the board's side.
type Size uint8

// The sizes that can be played.
const (
	Size8  Size = 8
	Size10 Size = 10
)

// SizeOf returns the Size with n squares a side, or an error that names n.
func SizeOf(n int) (Size, error) {
	if n != int(Size8) && n != int(Size10) {
		return 0, fmt.Errorf("board size %dx%d is not supported: only 8x8 and 10x10 are", n, n)
	}
	return Size(n), nil
}

// String returns "8x8" or "10x10".
func (s Size) String() string { return fmt.Sprintf("%dx%d", uint8(s), uint8(s)) }

// Cells returns the number of squares.
func (s Size) Cells() int { return int(s) * int(s) }

// Holds reports whether sq lies on the board.
func (s Size) Holds(sq Square) bool { return sq.Col() < int(s) && sq.Row() < int(s) }

// Cell returns the bit number of a square on the board.
func (s Size) Cell(sq Square) Cell { return Cell(sq.Row()*int(s) + sq.Col()) }

// Square returns the square with bit number c.
func (s Size) Square(c Cell) Square {
	if s == Size8 {
		return SquareAt(int(c%8), int(c/8))
	}
	return SquareAt(int(c%10), int(c/10))
}

// Squares lists the squares of a set, row by row from a1.
func (s Size) Squares(set Bits) []Square {
	squares := make([]Square, 0, set.Count())
	for c := range set.Cells() {
		squares = append(squares, s.Square(c))
	}
	return squares
}

// Variant says who wins.
type Variant uint8

const (
	// Standard is won with the most discs.
	Standard Variant = iota
	// Anti is won with the fewest.
	Anti
)

var variantNames = []string{"standard", "anti"}

// String returns "standard" or "anti".
func (v Variant) String() string { return variantNames[v] }

// ParseVariant reads a variant's name in any letter case.
func ParseVariant(name string) (Variant, error) {
	return parseName[Variant]("variant", name, variantNames)
}

func parseName[T ~uint8](kind, name string, names []string) (T, error) {
	for i, known := range names {
		if strings.EqualFold(name, known) {
			return T(i), nil
		}
	}
	return 0, fmt.Errorf("unknown %s %q: use one of %s", kind, name, strings.Join(names, ", "))
}

// Rules picks one of the four games.
type Rules struct {
	Size    Size
	Variant Variant
}

// Othello returns the rules of the usual game: 8x8, most discs win.
func Othello() Rules { return Rules{Size: Size8} }

// String returns, for example, "standard 8x8".
func (r Rules) String() string { return r.Variant.String() + " " + r.Size.String() }

// FinalScore returns the mover's result if the game ends on b. Empty squares
// go to the side with more discs.
func (r Rules) FinalScore(b Board) int {
	own, opp := b.Own.Count(), b.Opp.Count()
	score := 0
	if own > opp {
		score = r.Size.Cells() - 2*opp
	} else if own < opp {
		score = 2*own - r.Size.Cells()
	}
	if r.Variant == Anti {
		return -score
	}
	return score
}
