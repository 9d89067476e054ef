package endgame

import (
	"math/bits"

	"outflank/engine/board"
)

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

// cheapest returns the least of count keys. Inlined, its result would be seen to
// index memory, and the compiler would then use branches, which mispredict.
//
//go:noinline
func cheapest(c *board.Children, count int) board.Key {
	k := &c.Keys
	key := min(min(min(k[0], k[1]), min(k[2], k[3])), min(min(k[4], k[5]), min(k[6], k[7])))
	for i := 8; i < count; i++ {
		key = min(key, k[i])
	}
	return key
}
