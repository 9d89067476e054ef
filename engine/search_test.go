package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/referee"
)

// negamax looks depth discs ahead with no pruning at all.
func negamax(e *Engine, p board.Position, depth int) Score {
	if depth == 0 || p.Over() {
		score, _ := e.Evaluate(p)
		return score
	}
	if p.MustPass() {
		return -negamax(e, p.WithSide(p.Side().Other()), depth)
	}
	best := -infinity
	for _, move := range p.Moves() {
		next, _ := p.Play(move)
		best = max(best, -negamax(e, next, depth-1))
	}
	return best
}

func TestFullWidthSearchMatchesNegamax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range referee.Games() {
		e := New(Options{Pruning: FullWidth}, eval.Embedded)
		for i := range 24 {
			p, depth := referee.RandomPosition(random, rules, 7+random.IntN(14)), 1+i%5
			if !p.CanMove() {
				continue
			}
			e.Clear()
			result := mustSearch(t, e, Request{Position: p, Limits: Limits{Depth: depth}, Top: []int{1, 3, AllMoves}[i%3]})
			if result.Best().Score != negamax(e, p, depth) || result.Depth != depth {
				t.Fatalf("%s at depth %d: got %+v, want %d", p, depth, result, negamax(e, p, depth))
			}
			if end := playOut(t, p, result.Best().PV); p.Empties()-end.Empties() != depth && !end.Over() {
				t.Fatalf("%s at depth %d: the line is %v", p, depth, result.Best().PV)
			}
			for _, line := range result.Lines {
				if next, _ := p.Play(line.Move); line.Score != -negamax(e, next, depth-1) || line.Proof != Estimate {
					t.Fatalf("%s at depth %d: %+v should score %d", p, depth, line, -negamax(e, next, depth-1))
				}
			}
		}
	}
}

func TestThreadsAgreeOnFullWidthScores(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 4 {
		req := Request{Position: referee.PlayedPosition(random, board.Othello(), 24), Limits: Limits{Depth: 8}}
		want := mustSearch(t, New(Options{Pruning: FullWidth}, eval.Embedded), req).Best().Score
		if got := mustSearch(t, New(Options{Pruning: FullWidth, Threads: 4}, eval.Embedded), req).Best().Score; got != want {
			t.Errorf("%s: four threads give %d, and one %d", req.Position, got, want)
		}
	}
}

// midgame crashed another engine's portable build.
func midgame() board.Position {
	return referee.Position("--XO-O----XOOO--OOXXOOX--OOOXOO---OXOXXX-XXXXX----OXX-----X----- O", board.Standard)
}

func TestSearchReportsEachDepthAndRepeats(t *testing.T) {
	e, req := New(Options{}, eval.Embedded), Request{Position: midgame(), Limits: Limits{Depth: 10}}
	var depths []int
	first, err := e.Search(t.Context(), req, func(r Result) { depths = append(depths, r.Depth) })
	if err != nil || !slices.Equal(depths, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) {
		t.Fatalf("reported depths %v, error %v", depths, err)
	}
	e.Clear()
	if again := mustSearch(t, e, req); again.Nodes != first.Nodes || !slices.Equal(again.Best().PV, first.Best().PV) {
		t.Errorf("got %+v, and after Clear %+v", first, again)
	}
}

func TestASelectiveScoreIsNeverExact(t *testing.T) {
	p := referee.PlayedPosition(rand.New(rand.NewPCG(3, 3)), board.Othello(), 19)
	var proofs []Proof
	if _, err := New(Options{}, eval.Embedded).Search(t.Context(), Request{Position: p}, func(r Result) {
		if proofs = append(proofs, r.Best().Proof); (r.Confidence == 100) != (r.Best().Proof == Exact) {
			t.Errorf("confidence %d with proof %d", r.Confidence, r.Best().Proof)
		}
	}); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(slices.Compact(slices.Clone(proofs)), []Proof{Estimate, Probable, Exact}) || proofs[len(proofs)-2] == Exact {
		t.Errorf("the proofs were %v", proofs)
	}
}

// spy tells of each evaluation.
type spy struct {
	Evaluator
	tell func()
}

func (s spy) Evaluate(b board.Board) int {
	s.tell()
	return s.Evaluator.Evaluate(b)
}

// A stop must take effect in 10 ms, which is over 10,000 nodes on any CPU.
func TestAStopEndsTheSearchWithinAFewNodes(t *testing.T) {
	for _, goal := range []Goal{BestMove, ExactScore} {
		ctx, stop := context.WithCancel(t.Context())
		net, err := eval.Embedded(board.Othello())
		if err != nil {
			t.Fatal(err)
		}
		var e *Engine
		var stoppedAt uint64
		e = New(Options{}, func(board.Rules) (Evaluator, error) {
			return spy{net, func() {
				if nodes := e.workers[0].nodes; nodes > 200_000 && stoppedAt == 0 {
					stoppedAt = nodes
					stop()
				}
			}}, nil
		})
		result, err := e.Search(ctx, Request{Position: midgame(), Goal: goal}, nil)
		if stop(); err != nil || result.Nodes > stoppedAt+10_000 || result.Best().Proof == Exact || !slices.Contains(midgame().Moves(), result.Best().Move) {
			t.Errorf("stopped at %d nodes, and got %+v, error %v", stoppedAt, result, err)
		}
	}
}

func TestLimitsAndOnly(t *testing.T) {
	e, p := New(Options{}, eval.Embedded), midgame()
	for _, nodes := range []uint64{1, 30_000} {
		if got := mustSearch(t, e, Request{Position: p, Limits: Limits{Nodes: nodes}}); got.Nodes < nodes || got.Nodes > nodes+2*pollNodes {
			t.Errorf("a limit of %d gave %d nodes", nodes, got.Nodes)
		}
	}
	for _, move := range p.Moves() {
		if got := mustSearch(t, e, Request{Position: p, Limits: Limits{Depth: 3}, Only: []board.Square{move}}).Best().Move; got != move {
			t.Errorf("got %s, want %s", got, move)
		}
	}
}

func TestNoAllocationForANode(t *testing.T) {
	e := New(Options{}, eval.Embedded)
	for _, req := range []Request{
		{Position: midgame(), Limits: Limits{Depth: 12}},
		{Position: referee.PlayedPosition(rand.New(rand.NewPCG(4, 4)), board.Othello(), 18), Goal: ExactScore},
	} {
		var nodes uint64
		allocations := testing.AllocsPerRun(2, func() {
			e.Clear()
			nodes = mustSearch(t, e, req).Nodes
		})
		if allocations > 10 || nodes < 5000 {
			t.Errorf("%.0f allocations for %d nodes", allocations, nodes)
		}
	}
}

func TestSelectiveSearchGoesToTheEndOnlyWhenItIsNear(t *testing.T) {
	random, e := rand.New(rand.NewPCG(3, 3)), New(Options{}, eval.Embedded)
	const depth = 8
	for empties, want := range map[int]Proof{depth: Exact, 10: Estimate, 18: Probable, 22: Probable, 23: Estimate} {
		p := referee.PlayedPosition(random, board.Othello(), empties)
		result := mustSearch(t, e, Request{Position: p, Limits: Limits{Depth: depth, Selective: true}})
		wantDepth := empties
		if want == Estimate {
			wantDepth = depth
		}
		if result.Best().Proof != want || result.Depth != wantDepth {
			t.Errorf("at %d empties: got %+v, want proof %d at depth %d", empties, result, want, wantDepth)
		}
	}
}
