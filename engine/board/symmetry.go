package board

import "math/bits"

// Symmetry is one of the eight ways to turn or mirror the board; 0 leaves it
// as it is. Columns are mirrored first, then rows, and then the two swapped.
type Symmetry uint8

const (
	mirrorColumns Symmetry = 1 << iota
	mirrorRows
	transpose
	// Symmetries is how many there are.
	Symmetries
)

// Inverse returns the symmetry that undoes y.
func (y Symmetry) Inverse() Symmetry {
	if y&transpose == 0 {
		return y
	}
	return transpose | y&mirrorColumns<<1 | y&mirrorRows>>1
}

// Square returns where y takes a square. Pass and NoMove stay as they are.
func (y Symmetry) Square(size Size, sq Square) Square {
	if !size.Holds(sq) {
		return sq
	}
	col, row := sq.Col(), sq.Row()
	if y&mirrorColumns != 0 {
		col = int(size) - 1 - col
	}
	if y&mirrorRows != 0 {
		row = int(size) - 1 - row
	}
	if y&transpose != 0 {
		col, row = row, col
	}
	return SquareAt(col, row)
}

// Board returns the image of b.
func (y Symmetry) Board(size Size, b Board) Board {
	return Board{y.set(size, b.Own), y.set(size, b.Opp)}
}

func (y Symmetry) set(size Size, set Bits) (image Bits) {
	if size == Size8 {
		return Bits{Lo: y.set8(set.Lo)}
	}
	for c := range set.Cells() {
		image = image.Or(Bit(size.Cell(y.Square(size, size.Square(c)))))
	}
	return image
}

func (y Symmetry) set8(x uint64) uint64 {
	if y&mirrorColumns != 0 {
		x = bits.ReverseBytes64(bits.Reverse64(x))
	}
	if y&mirrorRows != 0 {
		x = bits.ReverseBytes64(x)
	}
	if y&transpose != 0 {
		x = swapBits(swapBits(swapBits(x, 0x00AA00AA00AA00AA, 7), 0x0000CCCC0000CCCC, 14), 0x00000000F0F0F0F0, 28)
	}
	return x
}

// swapBits exchanges the bits under mask with those distance places higher.
func swapBits(x, mask uint64, distance uint) uint64 {
	differ := (x ^ x>>distance) & mask
	return x ^ differ ^ differ<<distance
}

// Transform returns the image of p.
func (p Position) Transform(y Symmetry) Position {
	p.board = y.Board(p.Size(), p.board)
	return p
}

// Canonical returns the image of p with the smallest (mover's discs,
// opponent's discs), and the symmetry that takes p there.
func (p Position) Canonical() (Position, Symmetry) {
	least, by := p, Symmetry(0)
	for y := Symmetry(1); y < Symmetries; y++ {
		image := p.Transform(y)
		if a, b := image.board, least.board; a.Own.less(b.Own) || a.Own == b.Own && a.Opp.less(b.Opp) {
			least, by = image, y
		}
	}
	return least, by
}
