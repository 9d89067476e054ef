package engine

import (
	"math"

	"outflank/engine/board"
)

// quickOrdering ranks moves where the evaluator would cost more than it saves.
var quickOrdering = [...]board.Ordering{
	board.Standard: {Reply: 32, CornerReply: 48, IsolatedReply: 16, Exposed: 8, Loose: 20, Cell: board.CellCosts(0, 70, 36, 36, 120, 44, 44, 36, 36, 36)},
	board.Anti:     {Reply: 32, Exposed: 8, Cell: board.CellCosts(240, 40, 100, 100, 0, 60, 60, 60, 60, 60)},
}

// Costs that override any estimate.
const (
	costFirst = 0
	// costLevel is the cost of a move that scores 0, which leaves room on both sides.
	costLevel = 1 << 24
	// costDeferred is added to a move that another thread is searching.
	costDeferred = 1 << 28
)

// takeNext moves the cheapest of keys to the front and returns it. Most nodes
// end after a move or two, so sorting would be wasted. Inlined, it would be
// compiled with branches, which mispredict.
//
//go:noinline
func takeNext(keys []board.Key) board.Key {
	least := keys[0]
	for i := 1; i < len(keys); i++ {
		least, keys[i] = min(least, keys[i]), max(least, keys[i])
	}
	keys[0] = least
	return least
}

// promote makes the move on a cell the cheapest, and reports whether there is one.
func promote(keys []board.Key, cell board.Cell) bool {
	if cell == noCell {
		return false
	}
	for i, key := range keys {
		if key.Cell() == cell {
			keys[i], keys[0] = keys[0], key.WithCost(costFirst)
			return true
		}
	}
	return false
}

// replies counts a child's moves, corners twice.
func (w *worker) replies(child *node) int {
	return child.moves.Count() + child.moves.And(w.rules.Size.Corners()).Count()
}

// logReplies holds 256 ln(1+n): a subtree's size goes with the logarithm's sum.
var logReplies = func() (logs [board.MaxMoves + 5]int) {
	for n := range logs {
		logs[n] = int(256 * math.Log(float64(1+n)))
	}
	return logs
}()

// orderByValue ranks moves for a midgame search by a much shallower one.
func (w *worker) orderByValue(empties int, keys []board.Key, depth int, alpha Score) {
	lookAhead := 0
	if depth >= P[0] {
		lookAhead = 1 + (depth-P[0])/4
	}
	for i, key := range keys {
		child := w.child(empties, key)
		value := -w.search(child, lookAhead, -infinity, -(alpha - 8*Disc))
		keys[i] = key.WithCost(costLevel - int(value) + P[1]*logReplies[w.replies(child)]/256)
	}
}

// solvingCost ranks a move in the solver: roughly the logarithm of the work
// that it takes, over the chance that it is enough. lead is how far its value
// lies above the pivot. A lead counts for less once it is safe.
func (w *worker) solvingCost(child *node, lead Score) int {
	x := int(lead) - P[2]
	shortfall := (int(math.Sqrt(float64(x*x+P[3]*P[3]))) - x) / 2
	extra := (child.Own.Count() - child.Opp.Count()) * P[25]
	return costLevel + extra + shortfall - x*P[4]/100 + logReplies[w.replies(child)]*(P[5]+P[6]*(child.empties-12))/256
}
