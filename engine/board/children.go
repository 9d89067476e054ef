package board

import "math/bits"

// MaxMoves bounds the legal moves of any position on either board.
const MaxMoves = 96

// Children holds the boards that a position's moves lead to, in the order of
// the moves' cells. The layout is shared with the kernels in gen.
type Children struct {
	// Keys has a key for each child. On 8x8, NoKey fills it up to eight.
	Keys [MaxMoves]Key
	// The low words of each child's discs and legal moves.
	Own, Opp, Moves [MaxMoves]uint64
	// The high words, on 10x10 only.
	ownHi, oppHi, movesHi [MaxMoves]uint64
}

// Key names a child and ranks it: the lower, the sooner it should be searched.
type Key uint64

// NoKey ranks after every child.
const NoKey = ^Key(0)

// Index returns the child's place in Children.
func (k Key) Index() int { return int(k & 0xFF) }

// Cell returns the move that leads to the child.
func (k Key) Cell() Cell { return Cell(k >> 8) }

// Cost returns the rank.
func (k Key) Cost() int { return int(k >> 16) }

// WithCost returns the same child's key with another rank, 0 or more.
func (k Key) WithCost(cost int) Key { return k&0xFFFF | Key(cost)<<16 }

const corners8, cornerFlanks8 = 0x8100000000000081, 0xC3810000000081C3

var corners10 = setOf([]Cell{0, 9, 90, 99})

// Corners returns the four corner cells.
func (s Size) Corners() Bits {
	if s == Size8 {
		return Bits{Lo: corners8}
	}
	return corners10
}

// Child returns the board at index i of children, and its legal moves.
func (s Size) Child(c *Children, i int) (b Board, moves Bits) {
	b.Own.Lo, b.Opp.Lo, moves.Lo = c.Own[i], c.Opp[i], c.Moves[i]
	if s != Size8 {
		b.Own.Hi, b.Opp.Hi, moves.Hi = c.ownHi[i], c.oppHi[i], c.movesHi[i]
	}
	return b, moves
}

// Expand plays each of moves, which are legal and one at least, and returns
// the children's keys.
func (s Size) Expand(c *Children, b Board, moves Bits, weights *Ordering) []Key {
	if s == Size8 {
		Expand8(c, b.Own.Lo, b.Opp.Lo, moves.Lo, weights)
	} else {
		expand10(c, b, moves, weights)
	}
	return c.Keys[:moves.Count()]
}

// Expand8 is Expand for an 8x8 board.
func Expand8(c *Children, own, opp, moves uint64, weights *Ordering) {
	switch kernels {
	case AVX512:
		expandAVX512(c, own, opp, moves, weights)
	case AVX2:
		expandAVX2(c, own, opp, moves, weights)
	default:
		expandPlain(c, own, opp, moves, weights)
	}
}

func expandPlain(c *Children, own, opp, moves uint64, weights *Ordering) {
	*(*[8]Key)(c.Keys[:]) = [8]Key{NoKey, NoKey, NoKey, NoKey, NoKey, NoKey, NoKey, NoKey}
	for i := 0; moves != 0; i, moves = i+1, moves&(moves-1) {
		cell := Cell(bits.TrailingZeros64(moves) & 63)
		flips := Flips8(own, opp, cell)
		nextOwn, nextOpp := opp^flips, own|flips|1<<cell
		replies := Moves8(nextOwn, nextOpp)
		nearEmpty, held := Beside8(^(nextOwn | nextOpp)), nextOpp&corners8
		cost := uint64(weights.cell[cell]) + weights.reply*count(replies) + weights.cornerReply*count(replies&corners8) +
			weights.isolatedReply*count(replies&^nearEmpty) + weights.exposed*count(nextOpp&nearEmpty) +
			weights.loose*count(cornerFlanks8&^(Beside8(held)&nextOpp|held))
		c.Own[i], c.Opp[i], c.Moves[i], c.Keys[i] = nextOwn, nextOpp, replies, newKey(cost, cell, i)
	}
}

func expand10(c *Children, b Board, moves Bits, weights *Ordering) {
	i := 0
	for cell := range moves.Cells() {
		next := b.After(cell, flips10(b, cell))
		replies := Size10.Moves(next)
		c.Own[i], c.Opp[i], c.Moves[i] = next.Own.Lo, next.Opp.Lo, replies.Lo
		c.ownHi[i], c.oppHi[i], c.movesHi[i] = next.Own.Hi, next.Opp.Hi, replies.Hi
		cost := weights.reply*uint64(replies.Count()) + weights.cornerReply*uint64(replies.And(corners10).Count())
		c.Keys[i] = newKey(cost, cell, i)
		i++
	}
}

func newKey(cost uint64, cell Cell, index int) Key { return Key(cost<<16) | Key(cell)<<8 | Key(index) }

func count(set uint64) uint64 { return uint64(bits.OnesCount64(set)) }
