package engine

import (
	"math"
	"math/rand/v2"
	"slices"

	"outflank/engine/board"
)

// Trial is what a move looked like to the solver, and how its proof then went.
type Trial struct {
	Quick  board.OrderingTerms
	Effort EffortTerms
	Nodes  uint64
	// Enough is set if the move reached the pivot.
	Enough bool
}

// Study makes samples to fit a SolverOrdering to. It goes down one random
// branch of the proof that p is worth about score, to a node with some number of
// empties where one move should be enough, and solves each of the likeliest
// moves there. It returns nothing if the branch ends early. It clears the tables.
func (e *Engine) Study(p board.Position, score Score, empties int, random *rand.Rand) ([]Trial, error) {
	if err := e.Prepare(p.Rules()); err != nil {
		return nil, err
	}
	w := e.workers[0]
	w.limit = limit{}
	n := w.newNode(p.Board())
	proving, pivot := (n.empties-empties)%2 == 0, nearestEven(score)+Disc
	if proving {
		pivot -= 2 * Disc
	}
	for ; n.empties > empties && !n.moves.Empty(); proving, pivot = !proving, -pivot {
		keys := w.expandForProof(&n)
		if proving {
			w.rankByEffort(&n, keys, pivot, len(keys))
			n = *w.child(n.empties, takeNext(keys))
		} else {
			n = *w.child(n.empties, w.drawReply(&n, keys, pivot, random))
		}
	}
	if n.moves.Count() < 2 {
		return nil, nil
	}
	return e.tryLikeliest(&n, pivot)
}

// drawReply favours the stronger replies, under which most of a proof lies.
func (w *worker) drawReply(n *node, keys []board.Key, pivot Score, random *rand.Rand) (drawn board.Key) {
	const temperature = 12 // discs
	total := 0.0
	for _, key := range keys {
		weight := math.Exp(min(-w.static(w.child(n.empties, key))-pivot, 0).Discs() / temperature)
		if total += weight; random.Float64()*total <= weight {
			drawn = key
		}
	}
	return drawn
}

func (e *Engine) tryLikeliest(n *node, pivot Score) ([]Trial, error) {
	const mostTrials, tableBytes = 5, 1 << 18
	w := e.workers[0]
	keys := slices.Sorted(slices.Values(w.expandForProof(n)))
	trials := make([]Trial, min(len(keys), mostTrials))
	for i := range trials {
		e.Clear()
		if err := e.table.beginSearch(tableBytes); err != nil {
			return nil, err
		}
		t, child := &trials[i], w.child(n.empties, keys[i])
		t.Quick = w.rules.Size.OrderingTerms(n.Board, keys[i].Cell())
		w.describe(&t.Effort, n, child, keys[i], -w.static(child)-pivot)
		w.nodes = 1
		t.Enough = -w.solve(child, exact, -pivot) > pivot
		t.Nodes = w.nodes
	}
	return trials, nil
}
