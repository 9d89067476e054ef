package book

import (
	"cmp"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
)

// value is an engine.Score as it is stored.
type value int16

func discs(n int) value { return value(n) * value(engine.Disc) }

// entry is what a book knows of one position. It holds no links: the moves
// that stay in the book are found by playing each one and looking up the result.
type entry struct {
	// key is the position's canonical board. Its mover never has to pass.
	key   board.Board
	value value
	// leaf was the best of the moves that left the book when the position was
	// last searched, or NoMove. It is spent once its position is in the book
	// too: leafValue is then only a bound on the moves that remain.
	leafValue value
	leaf      board.Square
	depth     uint8
}

// compareKeys orders boards by their number of discs first, so that a position
// always comes before those it leads to.
func compareKeys(a, b board.Board) int {
	if order := a.Discs().Count() - b.Discs().Count(); order != 0 {
		return order
	}
	if a.Own != b.Own {
		return compareBits(a.Own, b.Own)
	}
	return compareBits(a.Opp, b.Opp)
}

func compareBits(a, b board.Bits) int {
	if a.Hi != b.Hi {
		return cmp.Compare(a.Hi, b.Hi)
	}
	return cmp.Compare(a.Lo, b.Lo)
}

// pastPass returns p, after the pass if there must be one.
func pastPass(p board.Position) board.Position {
	if p.MustPass() {
		return p.WithSide(p.Side().Other())
	}
	return p
}

// after returns the position that a legal move leads to, past any pass.
func after(p board.Position, move board.Square) board.Position {
	next, _ := p.Play(move) // the move is legal
	return pastPass(next)
}

// keyOf returns the key of a position whose mover does not have to pass.
func keyOf(p board.Position) board.Board {
	canonical, _ := p.Canonical()
	return canonical.Board()
}

// newEntry returns the entry of a position whose mover does not have to pass.
// Its leaf is in the orientation of p.
func newEntry(p board.Position, v, leafValue value, leaf board.Square, depth uint8) entry {
	canonical, turn := p.Canonical()
	return entry{canonical.Board(), v, leafValue, turn.Square(p.Size(), leaf), depth}
}

// leafIn returns the leaf in the orientation of p, which is e's position.
func (e entry) leafIn(p board.Position) board.Square {
	_, turn := p.Canonical()
	return turn.Inverse().Square(p.Size(), e.leaf)
}

// seenFrom turns the value of next into one for the side to move in p.
func (v value) seenFrom(p, next board.Position) value {
	if p.Side() == next.Side() {
		return v
	}
	return -v
}

// ply returns the number of discs placed since the standard start.
func ply(p board.Position) int { return p.Board().Discs().Count() - 4 }

// Move is a book move.
type Move struct {
	Square board.Square
	// Score is for the side that makes the move.
	Score engine.Score
	// Depth is that of the search nearest to the move, or 0 if it is not known.
	// A score that was backed up from later positions looks further ahead.
	Depth int
}

// index finds entries, in a file or in memory.
type index interface {
	find(key board.Board) (entry, bool)
}

// listMoves returns the book moves in p, best first, and p's stored value.
func listMoves(book index, p board.Position) ([]Move, value) {
	e, ok := book.find(keyOf(pastPass(p)))
	if !ok {
		return nil, 0
	}
	if p.MustPass() {
		return []Move{{board.Pass, engine.Score(-e.value), int(e.depth)}}, -e.value
	}
	// Matching the leaf by where it leads finds its twins in a symmetric position.
	var leafKey board.Board
	if e.leaf != board.NoMove {
		leafKey = keyOf(after(p, e.leafIn(p)))
	}
	var moves []Move
	for _, square := range p.Moves() {
		next := after(p, square)
		key := keyOf(next)
		if child, ok := book.find(key); ok {
			moves = append(moves, Move{square, engine.Score(child.value.seenFrom(p, next)), int(child.depth)})
		} else if key == leafKey {
			moves = append(moves, Move{square, engine.Score(e.leafValue), int(e.depth)})
		}
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.Score, a.Score) })
	return moves, e.value
}

// position returns the entry's position. Colours mean nothing to a book.
func (e entry) position(rules board.Rules) board.Position {
	return board.NewPosition(rules, e.key, board.Black)
}
