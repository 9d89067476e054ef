//go:build !amd64

package endgame

// Only plain kernels are ever chosen here; these let the dispatch compile.

func lastFewBMI2(_, _, _, _ uint64, _ int, _ *cellTables) int       { panic("unreachable") }
func lastFewAntiBMI2(_, _, _, _ uint64, _ int, _ *cellTables) int   { panic("unreachable") }
func lastFewAVX512(_, _, _, _ uint64, _ int, _ *cellTables) int     { panic("unreachable") }
func lastFewAntiAVX512(_, _, _, _ uint64, _ int, _ *cellTables) int { panic("unreachable") }
func cpuSignature() uint32                                          { panic("unreachable") }
