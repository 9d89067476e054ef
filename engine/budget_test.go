package engine

import (
	"math/rand/v2"
	"testing"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/internal/referee"
)

// No clock is read here: each move is charged what its budget allows.
func TestBudgetsNeverOverstepAClockAndUseMostOfIt(t *testing.T) {
	const ms, overhead = time.Millisecond, 2 * time.Millisecond
	random := rand.New(rand.NewPCG(1, 1))
	for _, control := range []game.TimeControl{
		{Main: 200 * ms}, {Main: time.Second, Increment: 10 * ms}, {Main: 10 * ms, Increment: time.Second}, {Main: 5 * time.Minute},
		{Main: time.Minute, Period: 30 * time.Second, PeriodMoves: 5}, {Period: time.Second, PeriodMoves: 1},
	} {
		for _, rules := range referee.Games() {
			greedy, steady := game.NewClock(control), game.NewClock(control)
			var planned time.Duration
			for empties := rules.Size.Cells() - 4; empties > 0; empties -= 2 {
				p := referee.PlayedPosition(random, rules, empties)
				budgetOn := func(c game.Clock) budget {
					return newBudget(Request{Position: p, Limits: Limits{Clock: c, Overhead: overhead}}, 1)
				}
				if b := budgetOn(greedy); b.most <= 0 || !greedy.Spend(b.most+overhead) {
					t.Fatalf("%+v, %s: the flag fell at %d empties with %+v", control, rules, empties, b)
				}
				if empties >= 18 {
					target := budgetOn(steady).target
					steady.Spend(target + overhead)
					planned += target + overhead
				}
			}
			if planned < control.Main*7/10 {
				t.Errorf("%+v, %s: only %s is planned", control, rules, planned)
			}
		}
	}
}

func TestAClockWithIncrementsSurvivesAStallOnAnyMove(t *testing.T) {
	const overhead, stall = 2 * time.Millisecond, 40 * time.Millisecond
	random := rand.New(rand.NewPCG(2, 2))
	clock := game.NewClock(game.TimeControl{Main: time.Second, Increment: 10 * time.Millisecond})
	for empties := 60; empties > 0; empties -= 2 {
		p := referee.PlayedPosition(random, board.Othello(), empties)
		spent := overhead + newBudget(Request{Position: p, Limits: Limits{Clock: clock, Overhead: overhead}}, 1).most
		if stalled := clock; !stalled.Spend(spent + stall) {
			t.Fatalf("at %d empties, %s of %s leaves no room for a stall", empties, spent, clock.Left)
		}
		clock.Spend(spent)
	}
}

func TestMoveTimeKeepsTheOverheadBack(t *testing.T) {
	limits := Limits{MoveTime: time.Second, Overhead: 100 * time.Millisecond}
	if got := newBudget(Request{Position: board.Initial(board.Othello()), Limits: limits}, 1).most; got != 900*time.Millisecond {
		t.Errorf("got %s", got)
	}
}
