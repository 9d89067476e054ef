package eval

import (
	"strings"
	"sync"

	"outflank/engine/board"
)

// Layout turns boards of one size into the numbers of the rows that they select.
type Layout struct {
	shuffles shuffles
	size     board.Size
	worth    func() *worths // only the plain kernel needs it
}

// shuffles tells the vector kernels where each digit of each index lies:
// [pair of digits][feature][digit of the pair]. The layout is shared with gen.
type shuffles struct {
	cell, byteOf, bitOf [maxCells / 2][Features][2]uint8
	firstRow            [Features]uint32
}

// worths has what each byte of a set of cells adds to the features' indexes,
// four 16-bit indexes a word.
type worths [16][256][Features / 4]uint64

// view is all that the net sees of a board. The layout is shared with gen.
type view struct {
	own, opp, ownMoves, oppMoves, discs board.Bits
	mobilityRows                        [2]uint32
}

// noCell is off both boards, so it reads as the digit 0.
const noCell = 127

// NewLayout returns the layout for a board size.
func NewLayout(size board.Size) *Layout {
	l := &Layout{size: size}
	l.worth = sync.OnceValue(l.tabulateWorth)
	first := uint32(0)
	for p, pattern := range patterns[size] {
		names := strings.Fields(pattern)
		for turn := range Turns {
			f := p*Turns + turn
			l.shuffles.firstRow[f] = first
			for digit := range maxCells {
				cell := uint8(noCell)
				if digit < len(names) {
					cell = uint8(turnedCell(size, names[digit], turn))
				}
				s, pair := &l.shuffles, digit/2
				s.cell[pair][f][digit%2], s.byteOf[pair][f][digit%2], s.bitOf[pair][f][digit%2] = cell, cell/8, 1<<(cell%8)
			}
		}
		if first += power(radix(p*Turns), len(names)); first == discRows {
			first += 2 * mobilityRows
		}
	}
	return l
}

func turnedCell(size board.Size, name string, turns int) board.Cell {
	col, row := int(name[0]-'a'), int(name[1]-'1')
	for range turns {
		col, row = int(size)-1-row, col
	}
	return size.Cell(board.SquareAt(col, row))
}

func power(base uint32, n int) uint32 {
	product := uint32(1)
	for range n {
		product *= base
	}
	return product
}

// look fills v in place: a view that was returned would be copied, and the copy stalls.
func (l *Layout) look(v *view, b board.Board) {
	v.own, v.opp, v.discs = b.Own, b.Opp, b.Discs()
	own, opp := l.size.BothMoves(b)
	v.ownMoves, v.oppMoves = own, opp
	v.mobilityRows[0] = discRows + uint32(min(own.Count(), mobilityRows-1))
	v.mobilityRows[1] = discRows + mobilityRows + uint32(min(opp.Count(), mobilityRows-1))
}

// Select gives the rows that b selects.
func (l *Layout) Select(rows *[RowsRead]uint32, b board.Board) {
	var v view
	l.look(&v, b)
	switch board.ActiveKernels() {
	case board.AVX512:
		selectAVX512(rows, &l.shuffles, &v)
	case board.AVX2:
		selectAVX2(rows, &l.shuffles, &v)
	default:
		l.selectPlain(rows, &v)
	}
}

func (l *Layout) selectPlain(rows *[RowsRead]uint32, v *view) {
	var packed [Features / 4]uint64 // a pattern's four turns in each word
	worth := l.worth()
	for i := range (l.size.Cells() + 7) / 8 {
		of := func(set board.Bits) *[Features / 4]uint64 {
			return &worth[i][uint8([2]uint64{set.Lo, set.Hi}[i/8]>>(i%8*8))]
		}
		own, opp, ownMoves, oppMoves, discs := of(v.own), of(v.opp), of(v.ownMoves), of(v.oppMoves), of(v.discs)
		for p := range discPatterns {
			packed[p] += own[p] + 2*opp[p]
		}
		for p := discPatterns; p < len(packed); p++ {
			packed[p] += ownMoves[p] + 2*oppMoves[p] + 4*discs[p]
		}
	}
	for f := range uint(Features) {
		rows[f] = l.shuffles.firstRow[f] + uint32(uint16(packed[f/4]>>(f%4*16)))
	}
	copy(rows[Features:], v.mobilityRows[:])
}

func (l *Layout) tabulateWorth() *worths {
	worth := new(worths)
	for f := range Features {
		for digit := range maxCells {
			cell, value := l.shuffles.cell[digit/2][f][digit%2], uint64(power(radix(f), digit))<<(f%4*16)
			for set := range 256 {
				worth[cell/8][set][f/4] += value * uint64(set>>(cell%8)&1)
			}
		}
	}
	return worth
}
