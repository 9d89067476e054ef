// Package stats turns the results of a match into an Elo difference and a
// sequential test. Its sample is the pair of games, not the game: the two
// games of a pair share an opening, so they are not independent.
package stats

import "math"

// z95 is the half-width of a normal 95% interval, in standard deviations.
const z95 = 1.959963984540054

// Pentanomial counts pairs of games by the first engine's half-points in the
// pair, from 0 (two losses) to 4 (two wins).
type Pentanomial [5]int

// pairScore returns the share of a pair's points that halfPoints are.
func pairScore(halfPoints int) float64 { return float64(halfPoints) / 4 }

// Pairs returns the number of pairs.
func (p Pentanomial) Pairs() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Elo returns the logistic Elo difference at which score is the expected share
// of the points. There is none for a score of 0 or 1.
func Elo(score float64) (elo float64, ok bool) {
	return 400 * math.Log10(score/(1-score)), score > 0 && score < 1
}

// Expected is the inverse of Elo.
func Expected(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }

// EloError returns the half-width of the Elo difference's 95% interval. There
// is none for fewer than two pairs, or where there is no Elo difference.
func (p Pentanomial) EloError() (halfWidth float64, ok bool) {
	pairs := float64(p.Pairs())
	var mean, squares float64
	for halfPoints, n := range p {
		mean += float64(n) * pairScore(halfPoints)
	}
	mean /= pairs
	for halfPoints, n := range p {
		deviation := pairScore(halfPoints) - mean
		squares += float64(n) * deviation * deviation
	}
	standardError := math.Sqrt(squares / (pairs - 1) / pairs)
	eloPerScore := 400 / (math.Ln10 * mean * (1 - mean))
	return z95 * standardError * eloPerScore, pairs >= 2 && mean > 0 && mean < 1
}
