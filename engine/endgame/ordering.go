package endgame

import (
	"math/bits"

	"outflank/engine/board"
)

// orderings has the weights for each variant and number of empties.
var orderings = func() (all [2][MaxEmpties + 1]board.Ordering) {
	for empties := range all[0] {
		all[board.Standard][empties] = board.Ordering{Reply: 32, CornerReply: 32, Frontier: 8, EvenRegion: 16, Cell: board.CellCosts(0, 24, 12, 12, 32, 16, 16, 12, 12, 12)}
		all[board.Anti][empties] = board.Ordering{Reply: 32, Frontier: 8, Cell: board.CellCosts(64, 8, 16, 16, 0, 8, 8, 8, 8, 8)}
	}
	return all
}()

// quadrants has, for each cell, the quarter of the board that holds it.
var quadrants = func() (sets [64]uint64) {
	for c := range sets {
		sets[c] = 0x0F0F0F0F << (c & (32 | 4))
	}
	return sets
}()

// oddQuadrants returns the quadrants with an odd number of empties: the mover
// who starts in one can hope for its last move.
func oddQuadrants(empty uint64) (odd uint64) {
	for _, corner := range [...]int{0, 7, 56, 63} {
		odd |= quadrants[corner] & -uint64(bits.OnesCount64(empty&quadrants[corner])&1)
	}
	return odd
}
