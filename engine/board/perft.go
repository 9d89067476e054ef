package board

import (
	"iter"
	"math/bits"
)

// Perft counts the leaves of the game tree depth plies below p. A pass uses a
// ply, and a finished game is one leaf.
func Perft(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	c := counter{size: p.Size(), children: make([]Children, depth+1)}
	return c.leaves(p.board, c.size.Moves(p.board), depth)
}

// subtreeDepth makes a subtree large enough for a goroutine, and small enough
// not to keep a stop waiting.
const subtreeDepth = 6

// Subtrees cuts a Perft into short ones, to be shared out or given up part way.
// It yields the position and depth of each; their counts add up to Perft(p, depth).
func Subtrees(p Position, depth int) iter.Seq2[Position, int] {
	return func(yield func(Position, int) bool) { subtrees(p, depth, yield) }
}

func subtrees(p Position, depth int, yield func(Position, int) bool) bool {
	if depth <= subtreeDepth || p.Over() {
		return yield(p, depth)
	}
	moves := p.Moves()
	if len(moves) == 0 {
		moves = append(moves, Pass)
	}
	for _, move := range moves {
		next, _ := p.Play(move) // legal
		if !subtrees(next, depth-1, yield) {
			return false
		}
	}
	return true
}

type counter struct {
	size     Size
	children []Children // by depth
	ordering Ordering
}

func (c *counter) leaves(b Board, moves Bits, depth int) (total uint64) {
	switch {
	case depth == 1:
		return uint64(max(moves.Count(), 1))
	case moves.Empty():
		if replies := c.size.Moves(b.Passed()); !replies.Empty() {
			return c.leaves(b.Passed(), replies, depth-1)
		}
		return 1
	}
	children := &c.children[depth]
	for i := range c.size.Expand(children, b, moves, &c.ordering) {
		if depth == 2 { // spares most nodes a call
			total += uint64(max(bits.OnesCount64(children.Moves[i])+bits.OnesCount64(children.movesHi[i]), 1))
			continue
		}
		child, replies := c.size.Child(children, i)
		total += c.leaves(child, replies, depth-1)
	}
	return total
}
