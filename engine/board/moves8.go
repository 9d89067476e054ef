package board

import "math/bits"

// innerColumns8 leaves out columns a and h, so that a run of discs cannot wrap
// round the edge.
const innerColumns8 = 0x7E7E7E7E7E7E7E7E

// Moves8 returns the mover's legal moves on an 8x8 board.
func Moves8(own, opp uint64) uint64 {
	inner := opp & innerColumns8
	ends := runEndsUp(own, inner, 1) | runEndsDown(own, inner, 1) |
		runEndsUp(own, opp, 8) | runEndsDown(own, opp, 8) |
		runEndsUp(own, inner, 7) | runEndsDown(own, inner, 7) |
		runEndsUp(own, inner, 9) | runEndsDown(own, inner, 9)
	return ends &^ (own | opp)
}

// runEndsUp returns the cells one step past each run of opp discs that starts
// beside an own disc. A run is at most six long.
func runEndsUp(own, opp uint64, step uint) uint64 {
	run := opp & (own << step)
	run |= opp & (run << step)
	pairs := opp & (opp << step)
	run |= pairs & (run << (2 * step))
	run |= pairs & (run << (2 * step))
	return run << step
}

func runEndsDown(own, opp uint64, step uint) uint64 {
	run := opp & (own >> step)
	run |= opp & (run >> step)
	pairs := opp & (opp >> step)
	run |= pairs & (run >> (2 * step))
	run |= pairs & (run >> (2 * step))
	return run >> step
}

// Flips8 returns the discs that a move on the empty cell c turns on an 8x8 board.
func Flips8(own, opp uint64, c Cell) uint64 {
	r := &rays8[c&63]
	return flipsUp(own, opp, r[0]) | flipsUp(own, opp, r[1]) | flipsUp(own, opp, r[2]) | flipsUp(own, opp, r[3]) |
		flipsDown(own, opp, r[4]) | flipsDown(own, opp, r[5]) | flipsDown(own, opp, r[6]) | flipsDown(own, opp, r[7])
}

func flipsUp(own, opp, ray uint64) uint64 {
	stops := ray &^ opp
	anchor := stops & -stops & own
	if anchor != 0 {
		anchor--
	}
	return anchor & ray
}

func flipsDown(own, opp, ray uint64) uint64 {
	// With no stop on the ray, cell 0 stands in: it is off the ray, or not own.
	stop := uint64(1) << ((bits.Len64(ray&^opp|1) - 1) & 63)
	return -((stop & own & ray) << 1) & ray
}

// Beside8 returns the cells that touch one of a set on an 8x8 board.
func Beside8(set uint64) uint64 {
	sides := set<<1&0xFEFEFEFEFEFEFEFE | set>>1&0x7F7F7F7F7F7F7F7F
	return sides | (sides|set)<<8 | (sides|set)>>8
}
