package endgame

import (
	"math/bits"

	"outflank/engine/board"
)

func (s *Solver) solveFour(own, opp uint64, pivot int) int {
	s.nodes++
	return s.solveFew(own, opp, pivot)
}

// solveFew solves up to four empties by trying each, odd quadrants first.
func (s *Solver) solveFew(own, opp uint64, pivot int) int {
	empty := ^(own | opp)
	if empty == 0 {
		return s.finalScore(own, opp)
	}
	return s.tryEach(own, opp, oddQuadrants(empty), pivot, false)
}

func (s *Solver) tryEach(own, opp, odd uint64, pivot int, passed bool) int {
	empty := ^(own | opp)
	if empty&(empty-1) == 0 {
		return s.sign * lastMargin(own, board.Cell(bits.TrailingZeros64(empty)))
	}
	best := -beyond
	candidates := empty & board.Around8(opp)
	for _, group := range [2]uint64{candidates & odd, candidates &^ odd} {
		for ; group != 0; group &= group - 1 {
			cell := board.Cell(bits.TrailingZeros64(group) & 63)
			if flips := board.Flips8(own, opp, cell); flips != 0 {
				if best = max(best, -s.tryEach(opp^flips, own|flips|1<<cell, odd^quadrants[cell], -pivot, false)); best > pivot {
					return best
				}
			}
		}
	}
	switch {
	case best > -beyond:
		return best
	case passed:
		return s.finalScore(own, opp)
	}
	return -s.tryEach(opp, own, odd, -pivot, true)
}

// lastMargin returns the mover's final margin when only cell is empty.
func lastMargin(own uint64, cell board.Cell) int {
	opp := ^own ^ 1<<(cell&63)
	margin := 2*bits.OnesCount64(own) - 63
	if flips := board.Flips8(own, opp, cell); flips != 0 {
		return margin + 2*bits.OnesCount64(flips) + 1
	}
	if flips := board.Flips8(opp, own, cell); flips != 0 || margin < 0 {
		return margin - 2*bits.OnesCount64(flips) - 1
	}
	return margin + 1
}
