package board

import "math/bits"

// Perft counts the leaves of the game tree depth plies below p. A pass uses a
// ply, and a finished game is one leaf.
func Perft(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	c := counter{size: p.Size(), children: make([]Children, depth+1)}
	return c.leaves(p.board, c.size.Moves(p.board), depth)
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
