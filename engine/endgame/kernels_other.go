//go:build !amd64

package endgame

// Only plain kernels are ever chosen here; these let the dispatch compile.

func lastFourAVX512(_, _ uint64, _ *[64]star) int                     { panic("unreachable") }
func lastFourAntiAVX512(_, _ uint64, _ *[64]star) int                 { panic("unreachable") }
func lastFourBMI2(_, _, _, _ uint64, _ int, _ *[64]cellLines) int     { panic("unreachable") }
func lastFourAntiBMI2(_, _, _, _ uint64, _ int, _ *[64]cellLines) int { panic("unreachable") }
func cpuSignature() uint32                                            { panic("unreachable") }
