package board

import (
	"math"
	"slices"
	"sync"
)

// OrderingWeights say what makes a move look poor; a key's cost is their sum.
type OrderingWeights struct {
	Reply       uint8 // each move left to the opponent
	CornerReply uint8 // each of those in a corner, again
	// The rest count on 8x8 only.
	IsolatedReply uint8 // each of those with no empty neighbour, again
	Exposed       uint8 // each of the mover's discs beside an empty cell
	Loose         uint8 // each corner, or edge cell beside one, that is not the mover's for good
	// Cell is for the move's own kind of cell: a1, b1, c1, d1, b2, c2, d2, c3, d3 or d4.
	Cell [cellKinds]uint8
}

const counts, cellKinds = 5, 10

// OrderingTerms has a number for each of the OrderingWeights, in their order.
type OrderingTerms [counts + cellKinds]float32

func (w *OrderingWeights) each() []*uint8 {
	all := []*uint8{&w.Reply, &w.CornerReply, &w.IsolatedReply, &w.Exposed, &w.Loose}
	for i := range w.Cell {
		all = append(all, &w.Cell[i])
	}
	return all
}

// Ordering is OrderingWeights as the kernels read them. The layout is shared with gen.
type Ordering struct {
	reply, cornerReply, isolatedReply, exposed, loose uint64
	cell                                              [64 + 1]uint8 // they read one past the board
}

// Ordering makes the weights ready for Expand.
func (w *OrderingWeights) Ordering() *Ordering {
	o := &Ordering{
		reply: uint64(w.Reply), cornerReply: uint64(w.CornerReply), isolatedReply: uint64(w.IsolatedReply),
		exposed: uint64(w.Exposed), loose: uint64(w.Loose),
	}
	for c := range 64 {
		col, row := min(c%8, 7-c%8), min(c/8, 7-c/8)
		near, far := min(col, row), max(col, row)
		o.cell[c] = w.Cell[near*(7-near)/2+far]
	}
	return o
}

// unitOrderings each count one term.
var unitOrderings = sync.OnceValue(func() (units [len(OrderingTerms{})]*Ordering) {
	for i := range units {
		var w OrderingWeights
		*w.each()[i] = 1
		units[i] = w.Ordering()
	}
	return units
})

// OrderingTerms returns what each weight counts for a legal move.
func (s Size) OrderingTerms(b Board, move Cell) (terms OrderingTerms) {
	var children Children
	for i, unit := range unitOrderings() {
		terms[i] = float32(s.Expand(&children, b, Bit(move), unit)[0].Cost())
	}
	return terms
}

// Cost returns the cost of a move with these terms.
func (w *OrderingWeights) Cost(terms *OrderingTerms) (cost float32) {
	for i, weight := range w.each() {
		cost += float32(*weight) * terms[i]
	}
	return cost
}

// RoundOrdering returns the weights that rank moves most nearly as exact ones
// do. A reply always costs the same, and nothing costs less than zero.
func RoundOrdering(exact OrderingTerms) (w OrderingWeights) {
	const replyCost = 48
	cheapestCell := slices.Min(exact[counts:])
	for i, weight := range w.each() {
		x := exact[i]
		if i >= counts {
			x -= cheapestCell
		}
		*weight = uint8(min(max(math.Round(float64(x/exact[0])*replyCost), 0), math.MaxUint8))
	}
	return w
}
