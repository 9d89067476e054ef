package eval

import (
	"strings"
	"sync"

	"outflank/engine/board"
)

// The shape of the net. The kernels in gen assume it.
const (
	// Lanes is the width of a row.
	Lanes = 32
	// Turns is how many quarter turns of each pattern are read.
	Turns = 4
	// Features counts the patterns in all their turns. Feature f has turn f%Turns.
	Features = 12 * Turns
	// RowsRead is how many rows a board selects: one for each feature, and one
	// for each side's mobility. Those two belong to turn 0.
	RowsRead = Features + 2
	// Rows is the size of the table.
	Rows = patternRows + 2*mobilityRows

	patternRows  = 3*59049 + 2*19683 + 4*6561 + 2187 + 729 + 243
	mobilityRows = 64
	maxCells     = 10
)

// patterns lists the squares that are read together. Both sizes use the same
// lengths, longest first, and so the same kernels.
var patterns = map[board.Size][Features / Turns]string{
	board.Size8: {
		"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2", "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", "c1 d1 e1 f1 c2 d2 e2 f2 d3 e3",
		"a1 b1 c1 a2 b2 c2 a3 b3 c3", "b2 c2 d2 b3 c3 d3 b4 c4 d4",
		"a2 b2 c2 d2 e2 f2 g2 h2", "a3 b3 c3 d3 e3 f3 g3 h3", "a4 b4 c4 d4 e4 f4 g4 h4", "a1 b2 c3 d4 e5 f6 g7 h8",
		"b1 c2 d3 e4 f5 g6 h7", "c1 d2 e3 f4 g5 h6", "d1 e2 f3 g4 h5",
	},
	board.Size10: {
		"a1 b1 c1 d1 e1 f1 g1 h1 i1 j1", "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", "a2 b2 c2 d2 e2 f2 g2 h2 i2 j2",
		"a1 b1 c1 a2 b2 c2 a3 b3 c3", "c3 d3 e3 c4 d4 e4 c5 d5 e5",
		"d1 e1 f1 g1 d2 e2 f2 g2", "b3 c3 d3 e3 f3 g3 h3 i3", "b4 c4 d4 e4 f4 g4 h4 i4", "a1 b2 c3 d4 e5 f6 g7 h8",
		"b1 c2 d3 e4 f5 g6 h7", "c1 d2 e3 f4 g5 h6", "d1 e2 f3 g4 h5",
	},
}

// Layout turns boards of one size into the numbers of the rows that they select.
type Layout struct {
	size     board.Size
	shuffles shuffles
	// worth has what each byte of a disc set adds to the features' indexes,
	// four 16-bit indexes a word. Only the plain kernel needs it.
	worth func() *[16][256][Features / 4]uint64
}

// shuffles tells the vector kernels where each digit of each index lies:
// [pair of digits][feature][digit of the pair]. The layout is shared with gen.
type shuffles struct {
	cell, byteOf, bitOf [maxCells / 2][64][2]uint8
	firstRow            [Features]uint32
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
		first += powerOf3(len(names))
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

func powerOf3(n int) uint32 {
	power := uint32(1)
	for range n {
		power *= 3
	}
	return power
}

// Select gives the rows that b selects.
func (l *Layout) Select(rows *[RowsRead]uint32, b board.Board) {
	features := (*[Features]uint32)(rows[:])
	switch board.ActiveKernels() {
	case board.AVX512:
		rowIndexesAVX512(features, &l.shuffles, &b)
	case board.AVX2:
		rowIndexesAVX2(features, &l.shuffles, &b)
	default:
		l.rowIndexesPlain(features, b)
	}
	own, opp := l.mobilityRows(b)
	rows[Features], rows[Features+1] = uint32(own), uint32(opp)
}

func (l *Layout) mobilityRows(b board.Board) (ownRow, oppRow int) {
	own, opp := l.size.Mobility(b)
	return patternRows + min(own, mobilityRows-1), patternRows + mobilityRows + min(opp, mobilityRows-1)
}

// rowIndexesPlain reads each pattern as a number in base 3: 0 for an empty
// cell, 1 for the mover's disc and 2 for the opponent's.
func (l *Layout) rowIndexesPlain(rows *[Features]uint32, b board.Board) {
	var packed [Features / 4]uint64
	worth := l.worth()
	own, opp := [2]uint64{b.Own.Lo, b.Own.Hi}, [2]uint64{b.Opp.Lo, b.Opp.Hi}
	for i := range (l.size.Cells() + 7) / 8 {
		ones, twos := &worth[i][uint8(own[i/8]>>(i%8*8))], &worth[i][uint8(opp[i/8]>>(i%8*8))]
		for j := range packed {
			packed[j] += ones[j] + 2*twos[j]
		}
	}
	for f := range uint(Features) {
		rows[f] = l.shuffles.firstRow[f] + uint32(uint16(packed[f/4]>>(f%4*16)))
	}
}

func (l *Layout) tabulateWorth() *[16][256][Features / 4]uint64 {
	worth := new([16][256][Features / 4]uint64)
	for f := range Features {
		for digit := range maxCells {
			cell, value := l.shuffles.cell[digit/2][f][digit%2], uint64(powerOf3(digit))<<(f%4*16)
			for set := range 256 {
				worth[cell/8][set][f/4] += value * uint64(set>>(cell%8)&1)
			}
		}
	}
	return worth
}
