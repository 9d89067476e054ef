package endgame

//go:noescape
func lastFourAVX512(own, opp uint64, stars *[64]star) int

//go:noescape
func lastFourAntiAVX512(own, opp uint64, stars *[64]star) int

//go:noescape
func lastFourBMI2(own, opp, moves, odd uint64, pivot int, lines *[64]cellLines) int

//go:noescape
func lastFourAntiBMI2(own, opp, moves, odd uint64, pivot int, lines *[64]cellLines) int

// cpuSignature returns EAX of CPUID leaf 1.
func cpuSignature() uint32
