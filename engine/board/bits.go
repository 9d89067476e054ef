package board

import (
	"iter"
	"math/bits"
)

// Bits is a set of cells. The cell in a given row and column is bit
// row*size + column, so an 8x8 board uses Lo alone.
type Bits struct{ Lo, Hi uint64 }

// Cell is a bit number in Bits. Unlike a Square, it depends on the board size.
type Cell uint8

// Bit returns the set that holds only c.
func Bit(c Cell) Bits { return Bits{1 << c, 1 << (c - 64)} }

// And returns the intersection of a and b.
func (a Bits) And(b Bits) Bits { return Bits{a.Lo & b.Lo, a.Hi & b.Hi} }

// Or returns the union of a and b.
func (a Bits) Or(b Bits) Bits { return Bits{a.Lo | b.Lo, a.Hi | b.Hi} }

// AndNot returns the cells of a that are not in b.
func (a Bits) AndNot(b Bits) Bits { return Bits{a.Lo &^ b.Lo, a.Hi &^ b.Hi} }

// Empty reports whether the set has no cell.
func (a Bits) Empty() bool { return a.Lo|a.Hi == 0 }

// Has reports whether c is in the set.
func (a Bits) Has(c Cell) bool { return !a.And(Bit(c)).Empty() }

// Count returns the number of cells.
func (a Bits) Count() int { return bits.OnesCount64(a.Lo) + bits.OnesCount64(a.Hi) }

// Cells yields the cells in rising order.
func (a Bits) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for i, word := range [2]uint64{a.Lo, a.Hi} {
			for ; word != 0; word &= word - 1 {
				if !yield(Cell(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// up and down shift by 0 < n < 64 towards higher and lower cells.
func (a Bits) up(n uint) Bits   { return Bits{a.Lo << (n & 63), a.Hi<<(n&63) | a.Lo>>(-n&63)} }
func (a Bits) down(n uint) Bits { return Bits{a.Lo>>(n&63) | a.Hi<<(-n&63), a.Hi >> (n & 63)} }

func (a Bits) less(b Bits) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo < b.Lo }
