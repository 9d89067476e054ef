package engine

import (
	"math"

	"outflank/engine/board"
)

// midgameOrdering ranks moves where the evaluator would cost more than it saves.
var midgameOrdering = [...]board.OrderingWeights{
	board.Standard: {
		Reply: 32, CornerReply: 48, IsolatedReply: 16, Exposed: 8, Loose: 20,
		Cell: [...]uint8{0, 70, 36, 36, 120, 44, 44, 36, 36, 36},
	},
	board.Anti: {Reply: 32, Exposed: 8, Cell: [...]uint8{240, 40, 100, 100, 0, 60, 60, 60, 60, 60}},
}

// orderings is all that ranks the moves of one game.
type orderings struct {
	SolverOrdering
	midgame, solver *board.Ordering
}

func newOrderings(variant board.Variant) (*orderings, error) {
	o, err := solverOrdering(variant)
	return &orderings{o, midgameOrdering[variant].Ordering(), o.Quick.Ordering()}, err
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
