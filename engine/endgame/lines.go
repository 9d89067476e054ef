package endgame

import "math/bits"

// cellLines describes the four lines through a cell to the kernels, which
// read each as a byte. The layout is shared with gen.
type cellLines struct {
	mask  [4]uint64
	flips [4]*lineFlips
	// counts has, for each set of the mover's discs on a line that is otherwise
	// full, twice the discs that the mover would turn, and in the high byte
	// twice those that the opponent would.
	counts        [4]*uint16
	bit, quadrant uint64
	_             [2]uint64
}

// lineFlips tells what a move at one place on a line turns.
type lineFlips struct {
	// ends has the places just past the runs of a set of the opponent's discs.
	ends [256]uint8
	// turned has the places between the move and a set of such ends.
	turned [256]uint8
}

func tabulateLines() (all [64]cellLines) {
	flips, counts := tabulateFlips(), tabulateCounts()
	for cell := range all {
		l := &all[cell]
		l.mask = [4]uint64{0xFF << (cell & 56), 0x0101010101010101 << (cell & 7), diagonals[cell].falling, diagonals[cell].rising}
		l.bit, l.quadrant = 1<<cell, quadrants[cell]
		for axis, mask := range l.mask {
			length, place := bits.OnesCount64(mask), bits.OnesCount64(mask&(l.bit-1))
			l.flips[axis], l.counts[axis] = &flips[place], &counts[length][place<<length]
		}
	}
	return all
}

func tabulateFlips() *[8]lineFlips {
	flips := new([8]lineFlips)
	for place := range flips {
		move := uint8(1) << place
		for i := range 256 {
			set := uint8(i)
			flips[place].ends[i] = move<<1<<bits.TrailingZeros8(^(set>>place>>1)) | move>>1>>bits.LeadingZeros8(^(set<<(8-place)))
			if above := set &^ (move<<1 - 1); above != 0 {
				flips[place].turned[i] |= above - move<<1
			}
			if below := set & (move - 1); below != 0 {
				flips[place].turned[i] |= move - below<<1
			}
		}
	}
	return flips
}

// tabulateCounts returns cellLines.counts by a line's length, one place after another.
func tabulateCounts() (counts [9][]uint16) {
	for length := range counts {
		for place := range length {
			for own := range 1 << length {
				turned := &turnedOnLine[place]
				counts[length] = append(counts[length], 2*(uint16(turned[own])|uint16(turned[own^(1<<length-1)])<<8))
			}
		}
	}
	return counts
}
