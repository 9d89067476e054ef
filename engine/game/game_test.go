package game_test

import (
	"slices"
	"testing"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/internal/referee"
)

func TestPassLeftOutIsPlayedOnlyWithALegalMove(t *testing.T) {
	start := referee.Position("--------X----X--XXXXXX--XXXXXX--XXOXXXX-XOXOX---XOOOOX--OOOOOO-- X", board.Standard)
	g := game.New(start)
	if err := g.Play(board.SquareAt(7, 0)); err == nil || g.Position() != start || len(g.Moves()) != 0 {
		t.Fatalf("h1 gave %v and the moves %v", err, g.Moves())
	}
	a1 := board.SquareAt(0, 0)
	if err := g.Play(a1); err != nil || !slices.Equal(g.Moves(), []board.Square{board.Pass, a1}) {
		t.Fatalf("a1 gave %v and the moves %v", err, g.Moves())
	}
	if g.Rewind(1); g.Position() != start.WithSide(board.White) {
		t.Errorf("after the pass alone the position is %s", g.Position())
	}
}

func TestClock(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		control game.TimeControl
		moves   []time.Duration
		inTime  bool // the last move
		left    time.Duration
	}{
		"sudden death":              {game.TimeControl{Main: 10 * s}, []time.Duration{4 * s, 5 * s}, true, s},
		"increment comes too late":  {game.TimeControl{Main: 2 * s, Increment: 5 * s}, []time.Duration{3 * s}, false, 5 * s},
		"a move runs into overtime": {game.TimeControl{Main: 2 * s, Period: 10 * s, PeriodMoves: 3}, []time.Duration{5 * s}, true, 7 * s},
		"a period starts afresh":    {game.TimeControl{Period: 10 * s, PeriodMoves: 2}, []time.Duration{3 * s, 3 * s}, true, 10 * s},
		"a period is overstepped":   {game.TimeControl{Period: 10 * s, PeriodMoves: 3}, []time.Duration{6 * s, 6 * s}, false, 0},
		"no clock":                  {game.TimeControl{}, []time.Duration{time.Hour}, true, 0},
	} {
		clock, inTime := game.NewClock(test.control), false
		for _, used := range test.moves {
			inTime = clock.Spend(used)
		}
		if inTime != test.inTime || clock.Left != test.left {
			t.Errorf("%s: in time %t with %s left, want %t with %s", name, inTime, clock.Left, test.inTime, test.left)
		}
	}
}
