package engine

import (
	"math"

	"outflank/engine/board"
)

// quickOrdering ranks moves where the evaluator would cost more than it saves.
var quickOrdering = [...]board.Ordering{
	board.Standard: {
		Reply: 32, CornerReply: 48, IsolatedReply: 16, Exposed: 8, Loose: 20,
		Cell: board.CellCosts(0, 70, 36, 36, 120, 44, 44, 36, 36, 36),
	},
	board.Anti: {Reply: 32, Exposed: 8, Cell: board.CellCosts(240, 40, 100, 100, 0, 60, 60, 60, 60, 60)},
}

// Costs that override any estimate.
const (
	costFirst = 0
	// costLevel is the cost of a move that scores 0, which leaves room on both sides.
	costLevel = 1 << 24
	// costDeferred is added to a move that another thread is searching.
	costDeferred = 1 << 28
)

// choice is the best move of a node so far.
type choice struct {
	score Score
	cell  board.Cell
}

func noChoice() choice { return choice{-infinity, noCell} }

func (c *choice) consider(score Score, move board.Key) {
	if score > c.score {
		c.score, c.cell = score, move.Cell()
	}
}

// takeNext moves the cheapest of keys to the front and returns it. Most nodes
// end after a move or two, so sorting would be wasted.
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

const logScale = 256

var logarithms = func() (logs [board.MaxMoves + 5]int) {
	for n := range logs {
		logs[n] = int(logScale * math.Log(float64(1+n)))
	}
	return logs
}()

// logReplies returns the scaled logarithm of a child's moves, corners counted
// twice: the size of a subtree is a product of such counts.
func (w *worker) logReplies(child *node) int {
	return logarithms[child.moves.Count()+child.moves.And(w.rules.Size.Corners()).Count()]
}

// orderByValue ranks moves for a midgame search by a much shallower one.
func (w *worker) orderByValue(empties int, keys []board.Key, depth int, alpha Score) {
	const (
		// replyWeight is what leaving the opponent e times as many moves costs.
		replyWeight = 3 * Disc
		// Moves this far under alpha need no exact value.
		hopeless = 8 * Disc
	)
	lookAhead := max(depth-5, 0) / 4
	for i, key := range keys {
		child := w.child(empties, key)
		value := -w.search(child, lookAhead, -infinity, hopeless-alpha)
		keys[i] = key.WithCost(costLevel + int(replyWeight)*w.logReplies(child)/logScale - int(value))
	}
}

// solvingCost ranks a move in the solver: roughly the logarithm of the work
// that it takes, over the chance that it is enough. lead is how far its value
// lies above the pivot. The weights were tuned on node counts at 18 to 22
// empties, where the optimum is flat.
func (w *worker) solvingCost(child *node, lead Score) int {
	const (
		// A shortfall counts in full and a safe lead by a seventh, with a smooth
		// bend of this width round this point.
		bendAt, bendWidth, safeShare = 1.5 * float64(Disc), 8 * float64(Disc), 1.0 / 7
		replyWeight                  = 13 * int(Disc) / 2
		// Having fewer discs keeps the opponent short of moves later on.
		discWeight = 5
	)
	x := float64(lead) - bendAt
	risk := (math.Sqrt(x*x+bendWidth*bendWidth)-x)*0.5 - x*safeShare
	return costLevel + int(risk) + replyWeight*w.logReplies(child)/logScale + discWeight*(child.Opp.Count()-child.Own.Count())
}
