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
	rules     board.Rules
	evaluator Evaluator
	table     *table
	cuts      *cutTable // nil for a full-width search
	endgame   *endgame.Solver
	// frames has room for the children of a node with each number of empties.
	frames [101]frame

	nodes, nextPoll uint64
	control
}

// frame holds a node's children while they are searched.
type frame struct {
	board.Children
	buckets [board.MaxMoves]*bucket
}

func (w *worker) newNode(b board.Board) node {
	return node{b, w.rules.Size.Moves(b), w.rules.Size.Cells() - b.Discs().Count()}
}

func (w *worker) passed(n node) node {
	return node{n.Passed(), w.rules.Size.Moves(n.Passed()), n.empties}
}

// expand fills n's frame. n has a move.
func (w *worker) expand(n node) []board.Key {
	return w.rules.Size.Expand(&w.frames[n.empties].Children, n.Board, n.moves, &quickOrdering[w.rules.Variant])
}

// child returns a child of the expanded node that has this many empties.
func (w *worker) child(empties int, key board.Key) node {
	b, moves := w.rules.Size.Child(&w.frames[empties].Children, key.Index())
	return node{b, moves, empties - 1}
}

func (w *worker) finalScore(n node) Score { return Score(w.rules.FinalScore(n.Board)) * Disc }

// static returns the score of n without looking ahead.
func (w *worker) static(n node) Score {
	w.nodes++
	sign := Score(1)
	if n.moves.Empty() {
		passed := w.passed(n)
		if passed.moves.Empty() {
			return w.finalScore(n)
		}
		n, sign = passed, -1
	}
	limit := w.maxScore() - 1 // an estimate never looks as good as a wipe-out
	return sign * min(max(Score(w.evaluator.Evaluate(n.Board)), -limit), limit)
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
		return w.solve(j.node, j.draft, nearestDisc(j.alpha))
	}
	return w.search(j.node, int(j.draft), j.alpha, j.beta)
}

func nearestDisc(s Score) Score { return (s+infinity+Disc/2)/Disc*Disc - infinity }

// nearestEven rounds to a score that a game can end with.
func nearestEven(s Score) Score { return nearestDisc(s/2) * 2 }
