//go:build !amd64

package board

// Only plain kernels are ever chosen here; these let the dispatch compile.

func expandAVX2(*Children, uint64, uint64, uint64, *Ordering)   { panic("unreachable") }
func expandAVX512(*Children, uint64, uint64, uint64, *Ordering) { panic("unreachable") }
func bothMovesAVX2(uint64, uint64) (ownMoves, oppMoves uint64)  { panic("unreachable") }
func reach10AVX2(_, _, _, _ uint64) (lo, hi uint64)             { panic("unreachable") }
