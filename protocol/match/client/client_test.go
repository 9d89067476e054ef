package client

import (
	"slices"
	"strings"
	"testing"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

func TestOwnFlags(t *testing.T) {
	for _, c := range []struct {
		spec Spec
		want string
	}{
		{Spec{Protocol: GTP, Level: 2, Limits: Limits{Depth: 3}}, "--level=2 --no-book=true --variant=standard --size=8 --start=standard --depth=3"},
		{Spec{Protocol: NBoard, Options: []Option{{"OwnBook", "true"}, {"moveoverhead", "5"}}}, "--move-overhead=5ms --variant=standard --size=8 --start=standard"},
		{Spec{Protocol: UGI, Level: 2}, ""},
	} {
		l, err := NewLauncher(c.spec, Table{Rules: board.Othello()}, nil)
		if err != nil || strings.Join(l.args[1:], " ") != c.want {
			t.Errorf("%+v: got %+v, %v", c.spec, l, err)
		}
	}
}

func TestGTPIsHeldToWhatItIsTold(t *testing.T) {
	spec := Spec{Protocol: GTP, Command: []string{"other"}, Limits: Limits{MoveTime: 1200 * time.Millisecond, Depth: 3}}
	l, err := NewLauncher(spec, Table{Rules: board.Othello()}, nil)
	if err != nil || l.spec.Limits.MoveTime != 2*time.Second || len(l.Warnings) != 2 {
		t.Errorf("got %+v, %v", l, err)
	}
}

func TestGTPRouteToTheFixedStart(t *testing.T) {
	for size, want := range map[board.Size][]board.Square{
		board.Size8:  {board.SquareAt(3, 2), board.SquareAt(2, 2)}, // d3 c3
		board.Size10: {board.SquareAt(4, 3), board.SquareAt(3, 3)}, // e4 d4
	} {
		got, err := gtpRoute(board.StartStandard, board.StartFixed.Position(board.Rules{Size: size}, nil))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", size, got, err)
		}
	}
}

func TestGoCommand(t *testing.T) {
	u := &ugi{limits: Limits{Depth: 5}}
	clocks := Clocks{board.White: game.NewClock(game.TimeControl{Main: time.Second, Increment: 10 * time.Millisecond})}
	for side, want := range []string{"go depth 5", "go p1time 1000 p2time 1000 p1inc 10 p2inc 10 depth 5"} {
		if got := u.goCommand(clocks, board.Color(side)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWarmUpIsAShortSearch(t *testing.T) {
	for _, size := range []board.Size{board.Size8, board.Size10} {
		if p := warmUpPosition(board.Rules{Size: size}); p.Empties() > warmUpEmpties || len(p.Moves()) < 2 {
			t.Errorf("got %s", p)
		}
	}
}

func FuzzUGIScore(f *testing.F) {
	f.Add("depth 3 multipv 1 score cp -250 pv f5")
	f.Fuzz(func(t *testing.T, info string) {
		if _, ok := ugiScore(info); ok && !strings.Contains(info, "cp") {
			t.Errorf("%q has a score", info)
		}
		if _, ok := ugiScore("string " + info); ok {
			t.Errorf("the free text %q has a score", info)
		}
	})
}
