// Package endgame solves the last few empties of an 8x8 game, where nearly all
// of a solve's time goes. It works on bare words and knows nothing of the
// evaluator, threads or the clock.
package endgame

import (
	"math/bits"

	"outflank/engine/board"
)

// MaxEmpties is the most empties that a Solver takes.
const MaxEmpties = 11

const (
	// fewEmpties are solved with no table, and no ordering but parity.
	fewEmpties = 5
	// From childProbeEmpties up, all children are looked up before any is searched.
	childProbeEmpties = 7
	// tableBits keeps the table in the second-level cache.
	tableBits = 14
	// beyond lies outside every score and pivot.
	beyond = 66
)

// Solver is one thread's solver.
type Solver struct {
	table    [1 << tableBits]entry
	children [MaxEmpties + 1]board.Children
	ordering *board.Ordering
	kernel   kernel
	// stableFrom is, by empties, the pivot above which Ceiling is worth a try.
	stableFrom [MaxEmpties + 1]int
	// sign turns a margin of discs into a score.
	sign  int
	nodes uint64
	epoch uint32
}

// entry bounds the score of one position.
type entry struct {
	own, opp     uint64
	epoch        uint32
	lower, upper int8
}

// NewSolver returns a solver for a variant.
func NewSolver(variant board.Variant, ordering *board.Ordering) *Solver {
	s := &Solver{ordering: ordering, kernel: chooseKernel(variant), sign: 1 - 2*int(variant)}
	for empties := range s.stableFrom {
		if s.stableFrom[empties] = 2*empties + 4; variant == board.Anti {
			s.stableFrom[empties] = beyond
		}
	}
	return s
}

// Clear forgets earlier solves. Their results would still hold, but node
// counts would depend on them. A nil Solver is left alone.
func (s *Solver) Clear() {
	if s != nil {
		s.epoch++
	}
}

// Solve returns a bound on the mover's final score that lies on the same side
// of pivot, an odd number, as the score does. moves are the mover's legal moves.
func (s *Solver) Solve(own, opp, moves uint64, pivot int) (score int, nodes uint64) {
	s.nodes = 0
	empty := ^(own | opp)
	if empties := bits.OnesCount64(empty); empties >= fewEmpties {
		score = s.solve(own, opp, moves, oddQuadrants(empty), empties, pivot)
	} else {
		score = s.tryEach(own, opp, moves, oddQuadrants(empty), pivot, false)
	}
	return score, s.nodes
}

// solve does what every node does first: it passes, or cuts by stability. odd
// has the quadrants with an odd number of empties.
func (s *Solver) solve(own, opp, moves, odd uint64, empties, pivot int) int {
	if moves == 0 {
		if moves = board.Moves8(opp, own); moves == 0 {
			return s.finalScore(own, opp)
		}
		return -s.solve(opp, own, moves, odd, empties, -pivot)
	}
	s.nodes++
	if pivot > s.stableFrom[empties] {
		if ceiling := Ceiling(own, opp, pivot); ceiling < pivot {
			return ceiling
		}
	}
	if empties == fewEmpties {
		return s.solveFew(own, opp, moves, odd, pivot)
	}

	e := s.slot(own, opp)
	lower, upper := -beyond, beyond
	if s.holds(e, own, opp) {
		if lower, upper = int(e.lower), int(e.upper); lower > pivot {
			return lower
		} else if upper < pivot {
			return upper
		}
	}
	c, count := &s.children[empties], bits.OnesCount64(moves)
	board.Expand8(c, own, opp, moves, s.ordering)
	best := -beyond
	if empties >= childProbeEmpties {
		for i := range count {
			if known := s.slot(c.Own[i], c.Opp[i]); s.holds(known, c.Own[i], c.Opp[i]) && int(known.upper) < -pivot {
				return -int(known.upper)
			}
		}
	}
	for left := count; left > 0 && best < pivot; left-- {
		key := cheapest(c, count)
		i := key.Index() & 15
		c.Keys[i] = board.NoKey
		best = max(best, -s.solve(c.Own[i], c.Opp[i], c.Moves[i], odd^quadrants[key.Cell()&63], empties-1, -pivot))
	}
	if best > pivot {
		lower = best
	} else {
		upper = best
	}
	// Field by field: a composite literal is built on the stack, and copying it stalls.
	e.own, e.opp, e.epoch, e.lower, e.upper = own, opp, s.epoch, int8(lower), int8(upper)
	return best
}

func (s *Solver) holds(e *entry, own, opp uint64) bool {
	return e.own == own && e.opp == opp && e.epoch == s.epoch
}

func (s *Solver) slot(own, opp uint64) *entry {
	return &s.table[(own*0x9E3779B97F4A7C15+bits.RotateLeft64(opp, 29)*0xD1B54A32D192ED03)>>(64-tableBits)]
}

func (s *Solver) finalScore(own, opp uint64) int {
	return s.sign * board.Othello().FinalScore(board.Board{Own: board.Bits{Lo: own}, Opp: board.Bits{Lo: opp}})
}
