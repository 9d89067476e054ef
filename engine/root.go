package engine

import (
	"cmp"
	"slices"

	"outflank/engine/board"
)

// rootMove is a move of the position asked about.
type rootMove struct {
	cell  board.Cell
	child node
	score Score // the last found, and so the guess for the next iteration
}

// root searches the moves of one position, which has some.
type root struct {
	workers []*worker // the first is the caller's own
	team    *team
	moves   []rootMove
	// top is how many of moves get a score. They are kept at the front, best first.
	top int
	// A solver's scores are sought between -span and span only.
	span Score
	// ended is set when a limit has cut an iteration short.
	ended bool
}

// iterate scores the top moves at a draft, unless the search ends first.
func (r *root) iterate(d draft) {
	if d == 1 {
		for i := range r.moves {
			r.moves[i].score = -r.workers[0].static(&r.moves[i].child)
		}
		sortByScore(r.moves)
		return
	}
	for rank := 0; rank < r.top && !r.ended; rank++ {
		candidates := r.moves[rank:]
		if r.top == len(r.moves) {
			candidates = candidates[:1] // all are wanted, so none need be ruled out
		}
		if d >= firstPass {
			r.converge(candidates, d)
		} else {
			r.aspire(candidates, d)
		}
	}
	if !r.ended {
		sortByScore(r.moves[:r.top])
	}
}

func sortByScore(moves []rootMove) {
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.score, a.score) })
}

// aspire brings the best of moves to the front with its score, searching a
// window round the last score that widens until the new one lies inside.
func (r *root) aspire(moves []rootMove, d draft) {
	reach := Disc * 3 / 5
	if d < 4 {
		reach = 2 * infinity
	}
	alpha, beta := max(moves[0].score-reach, -infinity), min(moves[0].score+reach, infinity)
	for !r.ended {
		reach *= 2
		switch score := r.searchMoves(moves, d, alpha, beta); {
		case score <= alpha:
			alpha = max(score-reach, -infinity)
		case score >= beta:
			beta = min(score+reach, infinity)
		default:
			return
		}
	}
}

// converge does the same with the solver, by null windows that close in on the score.
func (r *root) converge(moves []rootMove, d draft) {
	lower, upper := -r.span, r.span
	pivot := nearestEven(moves[0].score) - Disc
	for lower < upper {
		pivot = min(max(pivot, lower+Disc), upper-Disc)
		score := r.searchMoves(moves, d, pivot, pivot+1)
		switch {
		case r.ended:
			return
		case score > pivot:
			lower, pivot = min(score, upper), score+Disc
		default:
			upper, pivot = max(score, lower), score-Disc
		}
	}
	moves[0].score = lower
}

// searchMoves is a fail-soft search of the best of moves. Each move that
// raises alpha goes to the front.
func (r *root) searchMoves(moves []rootMove, d draft, alpha, beta Score) Score {
	if d < firstPass {
		d--
	}
	best := -infinity
	for i, move := range moves {
		floor, ceiling := max(alpha, best), beta
		if i > 0 {
			ceiling = floor + 1
		}
		score := -r.run(job{move.child, d, -ceiling, -floor})
		if !r.ended && score >= ceiling && score < beta {
			moves[i].score = score
			toFront(moves[:i+1])
			i, score = 0, max(score, -r.run(job{move.child, d, -beta, -floor}))
		}
		if r.ended {
			break
		}
		if best = max(best, score); score > floor {
			moves[i].score = score
			toFront(moves[:i+1])
		}
		if best >= beta {
			break
		}
	}
	return best
}

func toFront(moves []rootMove) {
	last := moves[len(moves)-1]
	copy(moves[1:], moves)
	moves[0] = last
}

// run does a job, on all threads if it is large enough to repay waking them.
func (r *root) run(j job) Score {
	w := r.workers[0]
	large := j.draft > sharedDepth+1 && (j.draft < firstPass || j.empties > sharedEmpties)
	switch {
	case r.ended:
	case large && len(r.workers) > 1:
		score, finished := r.team.do(r.workers, j)
		if r.ended = !finished; finished {
			return score
		}
	default:
		score := w.do(j)
		if r.ended, w.halted = w.halted, false; !r.ended {
			return score
		}
	}
	return infinity
}

func (r *root) nodes() (total uint64) {
	for _, w := range r.workers {
		total += w.nodes
	}
	return total
}
