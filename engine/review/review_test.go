package review_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/engine/review"
	"outflank/eval"
)

func newEngine(t *testing.T) *engine.Engine {
	eng := engine.New(engine.Options{}, eval.Embedded)
	t.Cleanup(eng.Close)
	return eng
}

func randomGame(rules board.Rules, seed uint64) *game.Game {
	g, rng := game.New(board.Initial(rules)), rand.New(rand.NewPCG(seed, 0))
	for !g.Position().Over() {
		move := board.Pass
		if moves := g.Position().Moves(); len(moves) > 0 {
			move = moves[rng.IntN(len(moves))]
		}
		_ = g.Play(move)
	}
	return g
}

func minimax(p board.Position) engine.Score {
	if p.Over() {
		return engine.Score(p.FinalScore(p.Side())) * engine.Disc
	}
	if p.MustPass() {
		return scoreOf(p, board.Pass)
	}
	best := engine.Score(math.MinInt32)
	for _, move := range p.Moves() {
		best = max(best, scoreOf(p, move))
	}
	return best
}

func scoreOf(p board.Position, move board.Square) engine.Score {
	after, err := p.Play(move)
	if err != nil {
		panic(err)
	}
	return -minimax(after)
}

func TestEveryMoveIsScoredAndTheEndingMatchesMinimax(t *testing.T) {
	const solveFrom = 7
	eng, passes := newEngine(t), 0
	for seed := range uint64(24) {
		rules := board.Rules{Size: board.Size(8 + seed/12*2), Variant: board.Variant(seed / 6 % 2)}
		g := randomGame(rules, seed)
		moves, err := review.Game(t.Context(), eng, g, engine.Limits{Depth: 2, SolveFrom: solveFrom}, nil)
		if want := g.Start().Empties() - g.Position().Empties(); err != nil || len(moves) != want {
			t.Fatalf("seed %d: %d moves, %v; want %d", seed, len(moves), err, want)
		}
		passes += len(g.Moves()) - len(moves)
		for i, m := range moves {
			if m.Ply != i+1 || m.Played.Move != g.Moves()[m.Index] || m.Loss() < 0 || m.Best.PV[0] != m.Best.Move {
				t.Errorf("seed %d, ply %d: %+v", seed, i+1, m)
			}
			if m.Position.Empties() > solveFrom {
				continue
			}
			best := minimax(m.Position)
			if !m.Exact() || m.Best.Score != best || scoreOf(m.Position, m.Best.Move) != best || m.Played.Score != scoreOf(m.Position, m.Played.Move) {
				t.Errorf("seed %d, ply %d: best %+v, played %+v; the position is worth %d", seed, i+1, m.Best, m.Played, best)
			}
		}
	}
	if passes == 0 {
		t.Error("no game had a pass")
	}
}

func TestBackwardsYieldsEveryPositionLastFirst(t *testing.T) {
	g := randomGame(board.Othello(), 1)
	var got []board.Position
	for step, err := range review.Backwards(t.Context(), newEngine(t), g, engine.Limits{Depth: 1}) {
		if err != nil || step.Index != len(g.Moves())-len(got) {
			t.Fatalf("step %d has index %d, %v", len(got), step.Index, err)
		}
		if result, _ := g.Result(); got == nil && step.ForBlack(step.Best.Score).Discs() != float64(result) {
			t.Errorf("the last position scores %+v, but the result is %d", step.Best, result)
		}
		got = append(got, step.Position)
	}
	if slices.Reverse(got); !slices.Equal(got, g.Positions()) {
		t.Errorf("got positions %v", got)
	}
}

// fixedSearcher likes its best line, and gives any other move the score other.
type fixedSearcher struct {
	best  engine.Line
	other engine.Score
}

func (s fixedSearcher) Search(_ context.Context, req engine.Request, _ func(engine.Result)) (engine.Result, error) {
	line := s.best
	if len(req.Only) > 0 {
		line = engine.Line{Move: req.Only[0], Score: s.other}
	} else if !slices.Contains(req.Position.Moves(), line.Move) {
		line = engine.Line{Move: req.Position.Moves()[0]}
	}
	return engine.Result{Lines: []engine.Line{line}}, nil
}

func TestSearchesThatDisagree(t *testing.T) {
	d3, f5, d6, f4 := board.SquareAt(3, 2), board.SquareAt(5, 4), board.SquareAt(3, 5), board.SquareAt(5, 3)
	for name, test := range map[string]struct {
		searcher fixedSearcher
		played   []board.Square
		best     board.Square
		loss     engine.Score
	}{
		"a worse move":           {fixedSearcher{engine.Line{Move: d6, Score: 100}, -250}, []board.Square{f5, f4}, d6, 350},
		"a better move":          {fixedSearcher{engine.Line{Move: d6, Score: 100}, 150}, []board.Square{f5, f4}, f4, 0},
		"an estimate over proof": {fixedSearcher{engine.Line{Move: d6, Score: 200, Proof: engine.Exact}, 250}, []board.Square{f5, f4}, d6, 0},
		"a mirror image":         {fixedSearcher{engine.Line{Move: d3, Score: 100}, 50}, []board.Square{f5}, f5, 0},
	} {
		g := game.New(board.Initial(board.Othello()))
		for _, move := range test.played {
			_ = g.Play(move)
		}
		moves, err := review.Game(t.Context(), test.searcher, g, engine.Limits{}, nil)
		if err != nil {
			t.Fatal(err)
		}
		if last := moves[len(moves)-1]; last.Best.Move != test.best || last.Loss() != test.loss {
			t.Errorf("%s: best %s loses %d, want %s and %d", name, last.Best.Move, last.Loss(), test.best, test.loss)
		}
	}
}

func TestInterruptedReviewIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := review.Game(ctx, newEngine(t), randomGame(board.Othello(), 1), engine.Limits{}, cancel)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSummaryAndCostliest(t *testing.T) {
	var moves review.Review
	add := func(side board.Color, loss engine.Score, proof engine.Proof) {
		moves = append(moves, review.Move{Ply: len(moves) + 1, Step: review.Step{
			Position: board.Initial(board.Othello()).WithSide(side),
			Best:     engine.Line{Score: loss, Proof: proof}, Played: engine.Line{Proof: proof},
		}})
	}
	add(board.Black, 0, engine.Estimate)
	add(board.Black, 399, engine.Estimate)
	add(board.Black, 400, engine.Estimate)
	add(board.White, 600, engine.Exact)
	add(board.Black, 1000, engine.Exact)

	want := review.Summary{Moves: 4, BestMoves: 1, Mistakes: 1, Blunders: 1, Loss: 1799, ExactLoss: 1000}
	if got := moves.Summary(board.Black); got != want || got.MeanLoss() != 449 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := moves.Costliest(2); len(got) != 2 || got[0].Ply != 5 || got[1].Ply != 4 {
		t.Errorf("the two costliest are %+v", got)
	}
	if got := len(moves.Costliest(9)); got != 3 {
		t.Errorf("%d mistakes, want 3", got)
	}
}
