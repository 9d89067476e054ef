package eval

import "math"

// Noise models how far a shallow search with a net lands from a deeper one.
// It holds the weights of NoiseTerms in the logarithm of that distance's
// standard deviation, in discs.
type Noise [10]float32

// NoiseTerms describes a pair of searches of a board with a share of its
// squares empty.
func NoiseTerms(emptyShare float64, shallow, deep int) [len(Noise{})]float64 {
	x := 2*emptyShare - 1
	seen, gap := math.Log(float64(1+shallow)), math.Log(float64(deep-shallow))
	return [...]float64{1, x, x * x, x * x * x, seen, gap, x * seen, x * gap, x * x * gap, seen * gap}
}

// Spread returns the standard deviation, in discs, of a search of depth deep
// around one of a smaller depth shallow.
func (n *Net) Spread(empties, shallow, deep int) float64 {
	exponent := 0.0
	for i, term := range NoiseTerms(float64(empties)/float64(n.rules.Size.Cells()), shallow, deep) {
		exponent += term * float64(n.noise[i])
	}
	return math.Exp(exponent)
}
