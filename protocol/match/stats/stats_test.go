package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// drawPair simulates two games between engines elo apart. The opening favours
// one colour, which ties the games together, and a few games are drawn.
func drawPair(rng *rand.Rand, elo float64) (halfPoints int) {
	const drawRate = 0.06
	bias := 0.3 * rng.Float64()
	for _, score := range []float64{Expected(elo) + bias, Expected(elo) - bias} {
		switch roll := rng.Float64(); {
		case roll < score-drawRate/2:
			halfPoints += 2
		case roll < score+drawRate/2:
			halfPoints++
		}
	}
	return halfPoints
}

func TestElo(t *testing.T) {
	for score, want := range map[float64]float64{0.5: 0, 0.62: 85.04, 0.75: 190.85, 1.0 / 11: -400} {
		if got, ok := Elo(score); !ok || math.Abs(got-want) > 0.01 {
			t.Errorf("Elo(%v) = %v, %v; want %v", score, got, ok, want)
		}
	}
	for _, score := range []float64{0, 1, math.NaN()} {
		if _, ok := Elo(score); ok {
			t.Errorf("a score of %v has an Elo difference", score)
		}
	}
	for _, p := range []Pentanomial{{}, {2: 1}, {0: 9}, {4: 9}} {
		if _, ok := p.EloError(); ok {
			t.Errorf("%v has an interval", p)
		}
	}
}

func TestIntervalCoversTheTruth(t *testing.T) {
	const matches, pairs = 4000, 100
	rng := rand.New(rand.NewPCG(1, 1))
	for _, truth := range []float64{0, 100} {
		covered := 0
		for range matches {
			var p Pentanomial
			var score float64
			for range pairs {
				halfPoints := drawPair(rng, truth)
				p[halfPoints]++
				score += pairScore(halfPoints) / pairs
			}
			elo, _ := Elo(score)
			if halfWidth, _ := p.EloError(); math.Abs(elo-truth) <= halfWidth {
				covered++
			}
		}
		rate := float64(covered) / matches
		t.Logf("at %v Elo the interval covers %.1f%%", truth, 100*rate)
		if math.Abs(rate-0.95) > 0.012 {
			t.Error("want 95%")
		}
	}
}

func TestSPRTErrorRates(t *testing.T) {
	const matches = 1500
	test := SPRT{0, 40}
	rng := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		truth float64
		right Verdict
	}{{test.Elo0, H0}, {test.Elo1, H1}} {
		wrong := 0
		for range matches {
			var p Pentanomial
			verdict := Undecided
			for verdict == Undecided {
				p[drawPair(rng, c.truth)]++
				_, verdict = test.Test(p)
			}
			if verdict != c.right {
				wrong++
			}
		}
		rate := float64(wrong) / matches
		t.Logf("when %s holds, %.1f%% of tests err", c.right, 100*rate)
		if math.Abs(rate-ErrorRate) > 0.02 {
			t.Error("want 5%")
		}
	}
}

// With only double wins and double losses, pairs are Bernoulli trials.
func TestLLRMatchesWalds(t *testing.T) {
	test := SPRT{-5, 20}
	p0, p1 := Expected(test.Elo0), Expected(test.Elo1)
	for _, p := range []Pentanomial{{}, {4: 3}, {0: 7}, {0: 400, 4: 450}} {
		want := float64(p[4])*math.Log(p1/p0) + float64(p[0])*math.Log((1-p1)/(1-p0))
		if got, _ := test.Test(p); math.Abs(got-want) > 1e-6 {
			t.Errorf("LLR of %v = %v, want %v", p, got, want)
		}
	}
}

func FuzzParseSPRT(f *testing.F) {
	for _, seed := range []string{"0,10", "-2000, 2000", "5,0", "NaN,1", "0,Inf", "3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if test, err := ParseSPRT(text); err == nil {
			if llr, _ := test.Test(Pentanomial{4: 10}); math.IsNaN(llr) || math.IsInf(llr, 0) || llr < -1e-6 {
				t.Errorf("ten double wins give %v an LLR of %v", test, llr)
			}
		}
	})
}
