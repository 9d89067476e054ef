package book

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"path/filepath"
	"sync/atomic"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

var allRules = []board.Rules{
	{Size: board.Size8}, {Size: board.Size10},
	{Size: board.Size8, Variant: board.Anti}, {Size: board.Size10, Variant: board.Anti},
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// minimax scores a position by mobility after so many discs, or by its result.
func minimax(p board.Position, depth int) engine.Score {
	switch {
	case p.Over():
		return engine.Score(p.FinalScore(p.Side())) * engine.Disc
	case p.MustPass():
		return -minimax(must(p.Play(board.Pass)), depth)
	case depth == 0:
		return 30 * engine.Score(len(p.Moves())-len(p.WithSide(p.Side().Other()).Moves()))
	}
	best := engine.Score(math.MinInt32)
	for _, move := range p.Moves() {
		best = max(best, -minimax(must(p.Play(move)), depth-1))
	}
	return best
}

// plainSearcher answers by minimax, so that no test depends on the weights.
type plainSearcher struct{ searches atomic.Int64 }

func (s *plainSearcher) Search(_ context.Context, req engine.Request, _ func(engine.Result)) (engine.Result, error) {
	s.searches.Add(1)
	best := engine.Line{Score: math.MinInt32}
	for _, move := range req.Only {
		if score := -minimax(must(req.Position.Play(move)), req.Limits.Depth-1); score > best.Score {
			best = engine.Line{Move: move, Score: score}
		}
	}
	return engine.Result{Lines: []engine.Line{best}}, nil
}

func shallowBuild(rules board.Rules, positions int) Build {
	return Build{Searchers: []Searcher{&plainSearcher{}}, Depth: 2, Plies: 30, Positions: positions, Root: board.Initial(rules)}
}

func grown(t testing.TB, opts Build) *Draft {
	t.Helper()
	d := NewDraft(opts.Root.Rules())
	check(t, d.Grow(t.Context(), opts))
	return d
}

func encoded(t testing.TB, d *Draft) []byte {
	t.Helper()
	var data bytes.Buffer
	d.write(&data)
	return data.Bytes()
}

func saved(t testing.TB, d *Draft) *Book {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.book")
	check(t, d.Save(path))
	b := must(Open(path))
	t.Cleanup(func() { check(t, b.Close()) })
	return b
}

// played returns the standard game with these moves, such as "f5d6".
func played(t testing.TB, moves string) *game.Game {
	t.Helper()
	g := game.New(board.Initial(board.Othello()))
	for ; moves != ""; moves = moves[2:] {
		check(t, g.Play(square(moves)))
	}
	return g
}

// randomGame plays at random until so many squares are empty, or the game ends.
func randomGame(rules board.Rules, empties int, rng *rand.Rand) *game.Game {
	g := game.New(board.Initial(rules))
	for p := g.Position(); p.Empties() > empties && !p.Over(); p = g.Position() {
		move := board.Pass
		if moves := p.Moves(); len(moves) > 0 {
			move = moves[rng.IntN(len(moves))]
		}
		must(0, g.Play(move))
	}
	return g
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
