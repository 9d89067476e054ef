package engine

import (
	"math"
	"slices"
)

const (
	// passLead is how many plies short of the end the midgame search hands over
	// to the passes, which from there find better moves for the same work.
	passLead = 16
	// A pass with a margin under leastMargin discs is no better than a midgame search.
	leastMargin = 4
)

// willSolve reports whether the search is expected to end with an exact solve.
func (s *deepening) willSolve() bool {
	return s.request.Goal != BestMove || s.request.Limits.allowSolving(s.empties) && s.budget.coversSolve
}

// schedule lists the iterations: midgame depths, selective passes, the exact solve.
func (s *deepening) schedule(drafts []draft) []draft {
	limits := s.request.Limits
	reachesEnd := limits.allowSolving(s.empties)
	lastDepth, margin, marginStep := s.empties-passLead, lastMargin(s.empties), 2
	switch affordable := marginForDepth(limits.Depth, s.empties); {
	case s.willSolve():
		// A solve that will finish needs only a first guess and a pass or two.
		lastDepth, marginStep = (s.empties-12)*2/5, 6
	case reachesEnd:
	case limits.Selective && affordable >= leastMargin && s.empties > smallEmpties+1:
		margin = min(margin, affordable)
	default:
		lastDepth, margin = limits.Depth, 0
	}
	// The first iteration cannot be interrupted, so there is always a move.
	for depth := 1; depth <= max(lastDepth, 1); depth++ {
		drafts = append(drafts, draft(depth))
	}

	// Passes store the moves that make the exact search small, and have an
	// answer ready if time runs out before it ends.
	passes := len(drafts)
	for ; margin >= leastMargin && s.empties > smallEmpties+1; margin -= marginStep {
		drafts = append(drafts, firstPass+draft(margin))
	}
	slices.Reverse(drafts[passes:])
	if reachesEnd {
		drafts = append(drafts, exact)
	}
	return drafts
}

// lastMargin returns the margin, in discs, of the last pass before an exact
// solve. A larger solve repays a more thorough one.
func lastMargin(empties int) int { return min(empties*5/8, int(exact-firstPass)-1) }

// marginForDepth returns the margin of the pass that costs about what a bold search of some depth does.
func marginForDepth(depth, empties int) int { return (depth - empties + 20) * 2 / 3 }

// confidence returns the chance, in percent, that a static value is good to
// within a pass's margin, taking its error as normal with a deviation of 5 discs.
func (d draft) confidence() int {
	return min(int(100*math.Erf(float64(d-firstPass)/(5*math.Sqrt2))), 99)
}
