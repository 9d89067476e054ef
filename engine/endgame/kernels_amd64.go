package endgame

//go:noescape
func lastFewBMI2(own, opp, moves, odd uint64, pivot int, tables *cellTables) int

//go:noescape
func lastFewAntiBMI2(own, opp, moves, odd uint64, pivot int, tables *cellTables) int

//go:noescape
func lastFewAVX512(own, opp, moves, odd uint64, pivot int, tables *cellTables) int

//go:noescape
func lastFewAntiAVX512(own, opp, moves, odd uint64, pivot int, tables *cellTables) int

// cpuSignature returns EAX of CPUID leaf 1.
func cpuSignature() uint32
