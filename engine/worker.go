package engine

import (
	"outflank/engine/board"
	"outflank/engine/endgame"
)

// node is a board with what every step of a search asks of it.
type node struct {
	board.Board
	moves   board.Bits
	empties int
}

// worker is one thread's search. Nothing in it is shared but the table, and
// the crew's marks.
type worker struct {
	// frames has room for the children of a node with each number of empties.
	// It comes first, so that vector stores to it are aligned.
	frames [101]frame
	// values caches static scores, each under 48 bits of its board's hash.
	values    [1 << valueCacheBits]uint64
	rules     board.Rules
	evaluator Evaluator
	ordering  *orderings
	table     *table
	pruner    *pruner // nil for a full-width search
	endgame   *endgame.Solver
	// proving is set when passes only prepare an exact solve, and their own scores will not be used.
	proving bool

	nodes, nextPoll uint64
	control
}

// valueCacheBits sizes worker.values to stay in the second-level cache.
const valueCacheBits = 15

// frame holds a node's children while they are searched.
type frame struct {
	board.Children
	buckets [board.MaxMoves]*bucket
	// Nodes are too large for registers, so they live here and go by pointer.
	child, passed node
	_             [16]byte // fills the last cache line
}

func (w *worker) newNode(b board.Board) node {
	return node{b, w.rules.Size.Moves(b), w.rules.Size.Cells() - b.Discs().Count()}
}

// passed returns n after a pass. It holds until another node with as many empties passes.
func (w *worker) passed(n *node) *node {
	next, b := &w.frames[n.empties].passed, n.Passed()
	next.Board, next.moves, next.empties = b, w.rules.Size.Moves(b), n.empties
	return next
}

// expand fills n's frame. n has a move.
func (w *worker) expand(n *node) []board.Key {
	return w.rules.Size.Expand(&w.frames[n.empties].Children, n.Board, n.moves, w.ordering.midgame)
}

// expandForProof is expand with the solver's costs.
func (w *worker) expandForProof(n *node) []board.Key {
	return w.rules.Size.Expand(&w.frames[n.empties].Children, n.Board, n.moves, w.ordering.solver)
}

// child returns a child of the expanded node that has this many empties. It
// holds until the next is asked for.
func (w *worker) child(empties int, key board.Key) *node {
	f := &w.frames[empties]
	f.child.Board, f.child.moves = w.rules.Size.Child(&f.Children, key.Index())
	f.child.empties = empties - 1
	return &f.child
}

func (w *worker) finalScore(n *node) Score { return Score(w.rules.FinalScore(n.Board)) * Disc }

// static returns the score of n without looking ahead.
func (w *worker) static(n *node) Score {
	w.nodes++
	sign := Score(1)
	if n.moves.Empty() {
		passed := w.passed(n)
		if passed.moves.Empty() {
			return w.finalScore(n)
		}
		n, sign = passed, -1
	}
	// Ordering, ProbCut and the next iteration all ask about the same boards.
	name := hash(n.Board)
	slot := &w.values[name>>(64-valueCacheBits)]
	if *slot>>16 != name<<16>>16 {
		limit := w.maxScore() - 1 // an estimate never looks as good as a wipe-out
		*slot = name<<16 | uint64(uint16(min(max(Score(w.evaluator.Evaluate(n.Board)), -limit), limit)))
	}
	return sign * Score(int16(*slot))
}

func (w *worker) maxScore() Score { return Score(w.rules.Size.Cells()) * Disc }

// job is a node to be searched at a draft, within the window (alpha, beta). A
// solver's window is a null one at an odd number of discs.
type job struct {
	node
	draft       draft
	alpha, beta Score
}

func (w *worker) do(j job) Score {
	if j.draft >= firstPass {
		return w.solve(&j.node, j.draft, nearestDisc(j.alpha))
	}
	return w.search(&j.node, int(j.draft), j.alpha, j.beta)
}

func nearestDisc(s Score) Score { return (s+infinity+Disc/2)/Disc*Disc - infinity }

// nearestEven rounds to a score that a game can end with.
func nearestEven(s Score) Score { return nearestDisc(s/2) * 2 }
