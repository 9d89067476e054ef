package endgame

import (
	"math/bits"
)

// Ceiling returns a score that the mover cannot exceed in the standard game,
// from the opponent's stable discs. It counts them only where they stand a
// fair chance of holding the mover under pivot.
func Ceiling(own, opp uint64, pivot int) int {
	const unstableDiscs = 4 // hardly ever fewer
	if 64-2*(bits.OnesCount64(opp)-unstableDiscs) > pivot {
		return 64
	}
	return 64 - 2*bits.OnesCount64(stable(opp, own|opp))
}

const (
	columnA     uint64 = 0x0101010101010101
	columnH            = columnA << 7
	columnsAB          = columnA * 0x03
	columnsGH          = columnA * 0xC0
	columnsAD          = columnA * 0x0F
	sideColumns        = columnA | columnH
	sideRows           = 0xFF000000000000FF
	rim                = sideColumns | sideRows
)

// stable returns the discs of one side that board.Position.Stable finds.
func stable(side, discs uint64) uint64 {
	rows := discs & (discs >> 4)
	rows &= rows >> 2
	across := (rows&(rows>>1)&columnA)*0xFF | sideColumns
	columns := discs & bits.RotateLeft64(discs, 32)
	columns &= bits.RotateLeft64(columns, 16)
	down := columns&bits.RotateLeft64(columns, 8) | sideRows
	empty := ^discs
	falling := ^(spreadUp(empty, 9, ^columnA, ^columnsAB, ^columnsAD) | spreadDown(empty, 9, ^columnH, ^columnsGH, columnsAD)) | rim
	rising := ^(spreadUp(empty, 7, ^columnH, ^columnsGH, columnsAD) | spreadDown(empty, 7, ^columnA, ^columnsAB, ^columnsAD)) | rim

	grow := func(safe uint64) uint64 {
		return side & (across | safe<<1 | safe>>1) & (down | safe<<8 | safe>>8) &
			(falling | safe<<9 | safe>>9) & (rising | safe<<7 | safe>>7)
	}
	// Three steps for each test, which the CPU cannot predict.
	for safe := grow(0); ; {
		before := grow(grow(safe))
		if safe = grow(before); safe == before {
			return safe
		}
	}
}

// spreadUp smears cells along a diagonal to the edge. The masks hold the cells
// that one, two and four steps can reach without wrapping round the board.
func spreadUp(cells uint64, step uint, one, two, four uint64) uint64 {
	cells |= cells << step & one
	cells |= cells << (2 * step) & two
	return cells | cells<<(4*step)&four
}

func spreadDown(cells uint64, step uint, one, two, four uint64) uint64 {
	cells |= cells >> step & one
	cells |= cells >> (2 * step) & two
	return cells | cells>>(4*step)&four
}
