package board

//go:noescape
func expandAVX2(out *Children, own, opp, moves uint64, weights *Ordering)

//go:noescape
func expandAVX512(out *Children, own, opp, moves uint64, weights *Ordering)

func bothMovesAVX2(own, opp uint64) (ownMoves, oppMoves uint64)

func reach10AVX2(ownLo, ownHi, oppLo, oppHi uint64) (lo, hi uint64)
