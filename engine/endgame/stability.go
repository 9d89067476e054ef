package endgame

import (
	"math/bits"
)

// Ceiling returns a score that the mover cannot exceed in the standard game,
// from the opponent's stable discs. It counts them only where they stand a
// fair chance of holding the mover under pivot.
func Ceiling(own, opp uint64, pivot int) int {
	if 64-2*(bits.OnesCount64(opp)-P[3]) > pivot {
		return 64
	}
	return 64 - 2*bits.OnesCount64(stable(opp, own|opp))
}

const (
	sideColumns = 0x8181818181818181
	sideRows    = 0xFF000000000000FF
	rim         = sideColumns | sideRows
)

// stable returns the discs of one side that board.Position.Stable finds.
func stable(side, discs uint64) uint64 {
	across := fullLines(discs, 1, 0x0101010101010101) | sideColumns
	down := fullLines(discs, 8, 0) | sideRows
	falling := fullLines(discs, 9, 0x0101010101010101) | rim
	rising := fullLines(discs, 7, 0x8080808080808080) | rim
	for safe := uint64(0); ; {
		grown := side & (across | safe<<1 | safe>>1) & (down | safe<<8 | safe>>8) &
			(falling | safe<<9 | safe>>9) & (rising | safe<<7 | safe>>7)
		if grown == safe {
			return safe
		}
		safe = grown
	}
}

// fullLines returns the cells whose line along an axis has no empty cell. A
// step up that lands on wrapped has left the board.
func fullLines(discs uint64, step uint, wrapped uint64) uint64 {
	up, down := ^discs, ^discs
	upward := ^wrapped
	for range 3 {
		up |= up << step & upward
		down |= (down & upward) >> step
		upward &= upward << step
		step *= 2
	}
	return ^(up | down)
}
