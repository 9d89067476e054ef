package book

import (
	"cmp"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
)

// A book grows where it is cheapest. A line costs what its moves give up
// against the best ones, and plyCost for each, so that close lines go deep and
// poor ones stay short.
const (
	plyCost = engine.Disc / 4
	// usualGap is how far behind a spent leaf the next best move is taken to
	// be, until it has been searched.
	usualGap = 3 * engine.Disc / 2
)

// route is the cheapest way to a position.
type route struct {
	cost engine.Score
	// path spells the moves, so that sorting by it puts related work together.
	path string
	// end is the position as these moves leave it. Searching it so, and not
	// in the book's orientation, finds what related searches left in the table.
	end board.Position
}

// frontier returns the positions at which the book can grow, cheapest first.
// The cost of each includes the move that will be added there.
func (b *builder) frontier() []route {
	root := pastPass(b.Root)
	routes := map[board.Board]route{keyOf(root): {end: root}}
	var frontier []route
	for _, e := range b.entries { // a position comes before those it leads to
		r, reached := routes[e.key]
		delete(routes, e.key)
		if !reached || !b.goesOn(r.end) {
			continue
		}
		open := false
		for _, move := range r.end.Moves() {
			next := after(r.end, move)
			child, inBook := b.find(keyOf(next))
			if !inBook {
				open = true
				continue
			}
			cost := r.cost + stepCost(e, child.value.seenFrom(r.end, next))
			if known, ok := routes[child.key]; !ok || cost < known.cost {
				routes[child.key] = route{cost, r.path + string(rune(move)), next}
			}
		}
		if open {
			r.cost += stepCost(e, b.exitValue(e))
			frontier = append(frontier, r)
		}
	}
	slices.SortStableFunc(frontier, func(a, b route) int { return cmp.Compare(a.cost, b.cost) })
	return frontier
}

// stepCost is the cost of a move of value v in e's position.
func stepCost(e entry, v value) engine.Score { return plyCost + engine.Score(max(e.value-v, 0)) }

// exitValue is the value, or a guess at it, of the best move out of the book.
func (d *Draft) exitValue(e entry) value {
	switch {
	case e.leaf == board.NoMove:
		return e.value
	case d.needsLeaf(e):
		return e.leafValue - value(usualGap)
	}
	return e.leafValue
}

// needsLeaf reports whether e has no leaf, or one that is spent.
func (d *Draft) needsLeaf(e entry) bool {
	if e.leaf == board.NoMove {
		return true
	}
	_, spent := d.locate(keyOf(after(e.position(d.rules), e.leaf)))
	return spent
}
