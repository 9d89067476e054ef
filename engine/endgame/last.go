package endgame

import (
	"math/bits"
)

// lastMargin returns the mover's final margin when only cell is empty. It
// makes no move: it reads the cell's four lines as bytes and looks up how many
// discs would turn on each.
func lastMargin(own uint64, cell int) int {
	const byColumn = columnA // a product with it sums the rows in its top byte
	col, row, d := uint(cell&7), uint(cell>>3&7), &diagonals[cell&63]
	across, down := uint8(own>>(8*row)), uint8((own>>col&columnA)*0x0102040810204080>>56)
	falling, rising := uint8((own&d.falling)*byColumn>>56), uint8((own&d.rising)*byColumn>>56)
	byCol, byRow := &turnedOnLine[col], &turnedOnLine[row]
	won := int(byCol[across] + byRow[down] + byCol[falling] + byCol[rising])
	lost := int(byCol[^across] + byRow[^down] + byCol[falling^d.fallingColumns] + byCol[rising^d.risingColumns])

	margin := 2*bits.OnesCount64(own) - 63
	change := 1 + 2*won
	if won == 0 {
		change = -1 - 2*lost
	}
	if won|lost|margin>>8 == 0 {
		change = 1 // nobody can move, and the mover is ahead
	}
	return margin + change
}

// turnedOnLine has, for a move at each place on an otherwise full line and for
// each set of the mover's discs there, how many discs turn.
var turnedOnLine = func() (counts [8][256]uint8) {
	for place := range counts {
		for own := range 256 {
			if above := own >> (place + 1); above != 0 {
				counts[place][own] += uint8(bits.TrailingZeros(uint(above)))
			}
			if below := uint8(own << (8 - place)); below != 0 {
				counts[place][own] += uint8(bits.LeadingZeros8(below))
			}
		}
	}
	return counts
}()

// diagonalPair is a cell's two diagonals, and the columns that each crosses.
type diagonalPair struct {
	falling, rising               uint64
	fallingColumns, risingColumns uint8
	_                             [14]byte
}

var diagonals = func() (pairs [64]diagonalPair) {
	for cell := range pairs {
		for other := range 64 {
			across, down, d := other%8-cell%8, other/8-cell/8, &pairs[cell]
			if across == down {
				d.falling, d.fallingColumns = d.falling|1<<other, d.fallingColumns|1<<(other%8)
			}
			if across == -down {
				d.rising, d.risingColumns = d.rising|1<<other, d.risingColumns|1<<(other%8)
			}
		}
	}
	return pairs
}()
