package engine_test

import (
	"fmt"
	"slices"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/eval"
)

func seededEngine(t *testing.T, seed uint64) *engine.Engine {
	eng := engine.New(engine.Options{Seed: seed}, eval.Embedded)
	t.Cleanup(eng.Close)
	return eng
}

func askLevel(t *testing.T, eng *engine.Engine, req engine.Request) engine.Result {
	t.Helper()
	result, err := eng.Search(t.Context(), req, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// levelGame plays a level against itself.
func levelGame(t *testing.T, eng *engine.Engine, rules board.Rules, level int) *game.Game {
	t.Helper()
	g := game.New(board.Initial(rules))
	for !g.Position().Over() {
		if err := g.Play(askLevel(t, eng, engine.Request{Position: g.Position(), Level: level}).Best().Move); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

func TestLevelsRepeatAGameOnlyFromASeed(t *testing.T) {
	for level := 1; level < engine.FullStrength; level++ {
		eng, seen := seededEngine(t, 0), map[string]bool{}
		for range 5 {
			seen[fmt.Sprintf("%v", levelGame(t, eng, board.Othello(), level).Moves())] = true
		}
		if len(seen) != 5 {
			t.Errorf("level %d played %d different games in 5", level, len(seen))
		}
		first, second := levelGame(t, seededEngine(t, 7), board.Othello(), level), levelGame(t, seededEngine(t, 7), board.Othello(), level)
		if !slices.Equal(first.Moves(), second.Moves()) {
			t.Errorf("level %d played %v and %v from one seed", level, first.Moves(), second.Moves())
		}
	}
}

func TestLevelOneIsGreedyInTheRightDirection(t *testing.T) {
	for variant, sign := range map[board.Variant]float64{board.Standard: 1, board.Anti: -1} {
		g := levelGame(t, seededEngine(t, 1), board.Rules{Size: board.Size8, Variant: variant}, 1)
		positions, aboveAverage := g.Positions(), 0.0
		for i, p := range positions[:len(positions)-1] {
			for _, move := range p.Moves() {
				other, _ := p.Play(move)
				aboveAverage += float64(positions[i+1].Count(p.Side())-other.Count(p.Side())) / float64(len(p.Moves()))
			}
		}
		if sign*aboveAverage < 10 {
			t.Errorf("%s: flipped %.1f discs more than average moves would", variant, aboveAverage)
		}
	}
}

func TestLevelIgnoresDeeperSearches(t *testing.T) {
	p := levelGame(t, seededEngine(t, 1), board.Othello(), 7).Positions()[30]
	req := engine.Request{Position: p, Level: 7, Top: engine.AllMoves}
	want := askLevel(t, seededEngine(t, 2), req).Lines

	eng := seededEngine(t, 2)
	askLevel(t, eng, engine.Request{Position: p, Limits: engine.Limits{Depth: 8}, Top: engine.AllMoves})
	if got := askLevel(t, eng, req).Lines; fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("after a hint: %v\nwithout: %v", got, want)
	}
}

func TestLevelKeepsToTheRequest(t *testing.T) {
	eng := seededEngine(t, 1)
	positions := levelGame(t, eng, board.Othello(), 7).Positions()
	p := positions[20]
	if r := askLevel(t, eng, engine.Request{Position: p, Level: 3, Top: 2}); len(r.Lines) != 2 || r.Lines[0].Score < r.Lines[1].Score {
		t.Errorf("top 2: %v", r.Lines)
	}
	if r := askLevel(t, eng, engine.Request{Position: p, Level: 1, Only: p.Moves()[:1]}); r.Best().Move != p.Moves()[0] {
		t.Errorf("only %s: %v", p.Moves()[0], r.Lines)
	}
	late := positions[52]
	if r := askLevel(t, eng, engine.Request{Position: late, Level: 7, Limits: engine.Limits{Depth: 1}}); r.Depth != 1 {
		t.Errorf("depth 1: went to depth %d", r.Depth)
	}
	if r := askLevel(t, eng, engine.Request{Position: late, Level: 1, Goal: engine.ExactScore}); r.Best().Proof != engine.Exact {
		t.Errorf("a solve: %v", r.Lines)
	}
}

func TestLevelBoundsTheSearchBehindAPass(t *testing.T) {
	empty := board.NewPosition(board.Othello(), board.Board{}, board.Black)
	blocked := empty.With(board.SquareAt(0, 0), board.White).With(board.SquareAt(1, 0), board.Black)
	if r := askLevel(t, seededEngine(t, 1), engine.Request{Position: blocked, Level: 1}); r.Best().Move != board.Pass || r.Depth != 1 {
		t.Errorf("got %+v", r)
	}
}
