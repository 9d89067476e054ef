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
	plyCost = engine.Disc / 10
	// ownWeight is how much more a loss counts for the side that follows the
	// book, which will seldom play such a move. So the book spends little on
	// lines in which both sides go wrong.
	ownWeight = 3
	// choiceCost is what that side pays for any move but one best. It needs only
	// one, and endings are so full of ties that they would take all the work.
	choiceCost = 3 * engine.Disc / 4
	// usualGap is how far behind a spent leaf the next best move is taken to
	// be, until it has been searched.
	usualGap = 3 * engine.Disc / 2
)

// price is what a line costs if the book is followed by the side to move at its
// end, and if by the other.
type price struct{ mover, other engine.Score }

func (p price) least() engine.Score { return min(p.mover, p.other) }
func (p price) plusPly() price      { return price{p.mover + plyCost, p.other + plyCost} }

// plusMove adds a move that is so much worse than the best. The turn stays.
func (p price) plusMove(behind value) price {
	loss := engine.Score(max(behind, 0))
	return price{p.mover + ownWeight*loss, p.other + loss}.plusPly()
}

// route is the cheapest way to a position.
type route struct {
	price price
	// cost is that of going on by the best move out of the book.
	cost engine.Score
	// path spells the moves, so that sorting by it puts related work together.
	path string
	// end is the position as these moves leave it. Searching it so, and not
	// in the book's orientation, finds what related searches left in the table.
	end board.Position
}

// byChoice returns r for going on by a move that its mover can do without.
func (r route) byChoice() route {
	r.price.mover += choiceCost
	return r
}

// follow returns r with one more move, which leads to next.
func (r route) follow(move board.Square, next board.Position, behind value) route {
	p := r.price.plusMove(behind)
	if next.Side() != r.end.Side() {
		p.mover, p.other = p.other, p.mover
	}
	return route{price: p, path: r.path + string(rune(move)), end: next}
}

// join returns the cheaper of two routes to one position, with the best price of both for each side.
func (r route) join(other route) route {
	best := price{min(r.price.mover, other.price.mover), min(r.price.other, other.price.other)}
	if other.price.least() < r.price.least() {
		r = other
	}
	r.price = best
	return r
}

// frontier returns the positions at which the book can grow, cheapest first.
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
		open, hasBest := false, false
		for _, move := range r.end.Moves() {
			next := after(r.end, move)
			child, inBook := b.find(keyOf(next))
			if !inBook {
				open = true
				continue
			}
			from, behind := r.byChoice(), e.value-child.value.seenFrom(r.end, next)
			if behind <= 0 && !hasBest {
				from, hasBest = r, true
			}
			longer := from.follow(move, next, behind)
			if known, ok := routes[child.key]; ok {
				longer = known.join(longer)
			}
			routes[child.key] = longer
		}
		if hasBest {
			r = r.byChoice()
		}
		if open {
			r.cost = r.price.plusMove(e.value - b.exitValue(e)).least()
			if b.refuted(e) {
				r.cost = 0 // its false value may be all that makes the line dear
			}
			frontier = append(frontier, r)
		}
	}
	slices.SortStableFunc(frontier, func(a, b route) int { return cmp.Compare(a.cost, b.cost) })
	return frontier
}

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

// refuted reports whether e's leaf, once in the book, proved so much worse than
// it had looked that another move is probably better. Until that one is
// searched, e passes a mistake up the line as if it were best play.
func (d *Draft) refuted(e entry) bool { return d.exitValue(e) > e.value && d.needsLeaf(e) }

// needsLeaf reports whether e has no leaf, or one that is spent.
func (d *Draft) needsLeaf(e entry) bool {
	if e.leaf == board.NoMove {
		return true
	}
	_, spent := d.locate(keyOf(after(e.position(d.rules), e.leaf)))
	return spent
}
