package stats

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const (
	// ErrorRate is both α and β: how often the test accepts the wrong hypothesis.
	ErrorRate = 0.05
	// maxElo keeps a hypothesis's expected score clear of 0 and 1.
	maxElo = 2000
)

// Bound returns the log-likelihood ratio at which H1 is accepted. H0 is
// accepted at its negation.
func Bound() float64 { return math.Log((1 - ErrorRate) / ErrorRate) }

// Verdict is the state of a sequential test.
type Verdict string

// The hypothesis that was accepted, if any yet.
const (
	H0        Verdict = "H0"
	H1        Verdict = "H1"
	Undecided Verdict = "undecided"
)

// SPRT is a generalised sequential probability ratio test of H0, that the
// logistic Elo difference is Elo0, against H1, that it is Elo1.
type SPRT struct{ Elo0, Elo1 float64 }

// ParseSPRT reads "ELO0,ELO1".
func ParseSPRT(text string) (SPRT, error) {
	first, second, _ := strings.Cut(text, ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err0 == nil && err1 == nil && -maxElo <= elo0 && elo0 < elo1 && elo1 <= maxElo {
		return SPRT{elo0, elo1}, nil
	}
	return SPRT{}, fmt.Errorf("want ELO0,ELO1 such as 0,10: the smaller first, and both within %d of zero", maxElo)
}

// Test returns the log-likelihood ratio of H1 to H0, and what follows from it.
func (t SPRT) Test(p Pentanomial) (llr float64, verdict Verdict) {
	llr = p.logLikelihood(Expected(t.Elo1)) - p.logLikelihood(Expected(t.Elo0))
	switch {
	case llr >= Bound():
		return llr, H1
	case llr <= -Bound():
		return llr, H0
	}
	return llr, Undecided
}

// logLikelihood returns, up to a constant, the log-likelihood of p under the
// likeliest distribution of pairs whose mean score is mean. Unlike the usual
// normal approximation, it holds for few pairs and for pairs that are all alike.
//
// That distribution divides the frequency of each score s by 1 + θ(s - mean),
// with the θ that maximises the divisors' product. The product's logarithm is
// concave in θ, so bisection on its slope finds it.
func (p Pentanomial) logLikelihood(mean float64) (sum float64) {
	low, high := -1/(1-mean), 1/mean
	var theta float64
	for range 50 {
		theta = (low + high) / 2
		var slope float64
		for halfPoints, n := range p {
			if offset := pairScore(halfPoints) - mean; n > 0 {
				slope += float64(n) * offset / (1 + theta*offset)
			}
		}
		if slope > 0 {
			low = theta
		} else {
			high = theta
		}
	}
	for halfPoints, n := range p {
		if n > 0 {
			sum -= float64(n) * math.Log1p(theta*(pairScore(halfPoints)-mean))
		}
	}
	return sum
}
