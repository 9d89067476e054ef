package play

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/lipgloss"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

// firstMover takes its time to play the first legal move.
type firstMover struct{ thinks time.Duration }

func (f firstMover) Search(_ context.Context, req engine.Request, _ func(engine.Result)) (engine.Result, error) {
	time.Sleep(f.thinks)
	return engine.Result{Lines: []engine.Line{{Move: req.Position.Moves()[0]}}}, nil
}

func newConfig(t *testing.T, position string) Config {
	r, err := record.Parse(position, record.Defaults{})
	if err != nil {
		t.Fatal(err)
	}
	return Config{Game: r.Game, Engine: firstMover{}, Level: 1, Echo: true}
}

// wantScreen plays with the lines typed, a time.Duration among them being a
// pause, and wants the texts on the screen in order.
func wantScreen(t *testing.T, config Config, typed []any, texts ...string) {
	t.Helper()
	var out strings.Builder
	synctest.Test(t, func(t *testing.T) {
		in, keyboard := io.Pipe()
		go func() {
			defer func() { _ = keyboard.Close() }()
			for _, action := range typed {
				if pause, ok := action.(time.Duration); ok {
					time.Sleep(pause)
				} else {
					_, _ = io.WriteString(keyboard, action.(string)+"\n")
				}
			}
		}()
		if err := Run(t.Context(), config, in, &out); err != nil {
			t.Error(err)
		}
	})
	rest := out.String()
	for _, text := range texts {
		var found bool
		if _, rest, found = strings.Cut(rest, text); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", text, &out)
		}
	}
}

func TestClocks(t *testing.T) {
	timed := func(thinks time.Duration) Config {
		config := newConfig(t, "")
		config.Engine, config.TimeControl = firstMover{thinks}, game.TimeControl{Main: time.Minute, Increment: 2 * time.Second}
		return config
	}
	wantScreen(t, timed(5*time.Second), []any{10 * time.Second, "typo", 10 * time.Second, "f5", 30 * time.Second, "undo"},
		"(1:00)> typo", "(0:50)> f5", "Outflank plays f4", "You       0:42", "Outflank  0:57", "(0:42)> undo", "(0:17)>")
	// The flag falls while nothing is typed.
	wantScreen(t, timed(0), []any{61 * time.Second, "f5", "undo"},
		"You       0:00", "Outflank wins on time", "> f5\nThe game is over", "cannot be taken back")
	wantScreen(t, timed(61*time.Second), []any{"f5"}, "Outflank  0:00", "You win on time", "Moves: f5\n")
}

func TestPassesAndUndo(t *testing.T) {
	// White is blocked after c1, and c8 takes its last disc.
	position := "XO------" + strings.Repeat("-", 48) + "XO------ X"
	wantScreen(t, newConfig(t, position), []any{"c1", "c8", "undo", "undo", "undo"},
		"Outflank has no legal move", "Your move> c8", "You win by 64, with 6 discs to 0.",
		"You take back c8", "You take back c1", "no move to take back")

	config := newConfig(t, position)
	config.Game, config.Human = game.New(config.Game.Start().WithVariant(board.Anti)), board.White
	wantScreen(t, config, nil,
		"the fewest discs win", "Outflank plays c1", "You have no legal move", "Outflank plays c8", "You win by 64, with 0 discs to 6.")
}

func TestResignation(t *testing.T) {
	wantScreen(t, newConfig(t, ""), []any{"f5", "resign", "hint", "undo", "d3"},
		"Outflank wins by resignation", "The game is over", "You take back f5", "Outflank plays c3")
}

func TestInterruptShowsTheMoves(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	in, keyboard := io.Pipe()
	defer func() { _ = keyboard.Close() }()
	var out strings.Builder
	if err := Run(ctx, newConfig(t, "f5d6"), in, &out); !errors.Is(err, context.Canceled) || !strings.HasSuffix(out.String(), "Moves: f5d6\n") {
		t.Errorf("got %v after:\n%s", err, &out)
	}
}

func TestColoredBoardKeepsItsColumns(t *testing.T) {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(1) // 256 colours
	p := board.Initial(board.Rules{Size: board.Size10})
	for i, line := range newPalette(renderer).board(p, p.Size().Moves(p.Board()), p.Discs(board.White)) {
		if lipgloss.Width(line) != 33 || i > 0 && !strings.Contains(line, "\x1b[") {
			t.Errorf("line %d is %q", i, line)
		}
	}
}

func FuzzTyping(f *testing.F) {
	f.Add("f5\nundo\nhint\nstable\nD 3\r\npass\nj10\n\x1b[A\nresign\nundo\nmoves\nboard\nhelp\nquit")
	f.Fuzz(func(t *testing.T, typed string) {
		if strings.Contains(strings.ToLower(typed), "ave") || len(typed) > 10000 {
			t.Skip("might save a file, or is past the longest line")
		}
		var out strings.Builder
		if err := Run(t.Context(), newConfig(t, ""), strings.NewReader(typed), &out); err != nil || strings.Contains(out.String(), "\x1b") {
			t.Errorf("got %v after:\n%q", err, &out)
		}
	})
}
