package train

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"outflank/engine"
)

func TestOrderingFitRecoversKnownEfforts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	want := engine.EffortTerms{engine.TermOne: -2, engine.TermEmpties: 0.6, engine.TermQuick: 0.9, engine.TermQuick + 1: -0.3}
	nodes := make([]node, 2000)
	for i := range nodes {
		for range 4 {
			terms := engine.EffortTerms{1, float32(12 + i%4), random.Float32(), random.Float32(), random.Float32()}
			nodes[i] = append(nodes[i], engine.Trial{Effort: terms, Nodes: uint64(math.Exp(float64(terms.Dot(&want)))), Enough: true})
		}
	}
	got := engine.EffortTerms(fitChoice(nodes, random, func(t *engine.Trial) []float32 { return t.Effort[:] }))
	fitLevel(&got, nodes)
	for i := range got {
		if math.Abs(float64(got[i]-want[i])) > 0.05 {
			t.Fatalf("got %.2f, want %.2f", got, want)
		}
	}
}

func TestOrderingLearnsWhatIsKnownOfProofs(t *testing.T) {
	s := settings(t, 2)
	s.From = Embedded
	if err := FitOrdering(t.Context(), s, quickPlay, 400); err != nil {
		t.Fatal(err)
	}
	var o engine.SolverOrdering
	if err := json.Unmarshal(contents(t, s.Out), &o); err != nil {
		t.Fatal(err)
	}
	// Every strong solver counts a reply in a corner as more than one, and trees grow 1.4 to 2.5 times an empty.
	if growth := math.Exp(float64(o.Effort[engine.TermEmpties])); o.Quick.CornerReply == 0 || growth < 1.4 || growth > 2.5 {
		t.Errorf("got %+v", o)
	}
}
