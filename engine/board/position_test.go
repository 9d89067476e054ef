package board_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

func play(t *testing.T, p board.Position, moves string) board.Position {
	t.Helper()
	for i := 0; i < len(moves); i += 2 {
		var err error
		if p, err = p.Play(board.SquareAt(int(moves[i]-'a'), int(moves[i+1]-'1'))); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestPerft(t *testing.T) {
	centre := func(fourth, fifth string) board.Position {
		return referee.Position(strings.Repeat("-", 27)+fourth+"------"+fifth+strings.Repeat("-", 27)+" X", board.Standard)
	}
	ten := board.Rules{Size: board.Size10}
	board.EachKernels(t, func(t *testing.T) {
		for start, counts := range map[board.Position][]uint64{
			board.Initial(board.Othello()):    {1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288},
			centre("OO", "XX"):                {1, 4, 14, 68, 292, 1690, 9696, 64794, 450012, 3449900},
			centre("OO", "XO"):                {1, 3, 14, 52, 286, 1438, 8942, 55798, 402008, 2955994},
			board.Initial(ten):                {1, 4, 12, 56, 244, 1396, 8200, 55180, 392268, 3045812},
			board.StartSix.Position(ten, nil): {1, 5, 26, 132, 836, 5452, 40969, 316652, 2729672},
		} {
			for depth, want := range counts {
				if got := board.Perft(start, depth); got != want {
					t.Errorf("Perft(%s, %d) = %d, want %d", start, depth, got, want)
				}
			}
		}
	})
}

func TestSubtreesAddUpToPerft(t *testing.T) {
	// Black must pass at once in the second, and the third ends within a few moves.
	for _, text := range []string{
		board.Initial(board.Othello()).String(),
		"--------X----X--XXXXXX--XXXXXX--XXOXXXX-XOXOX---XOOOOX--OOOOOO-- X",
		"XO-O" + strings.Repeat("-", 60) + " X",
	} {
		p, sum := referee.Position(text, board.Standard), uint64(0)
		for subtree, depth := range board.Subtrees(p, 9) {
			sum += board.Perft(subtree, depth)
		}
		if want := board.Perft(p, 9); sum != want {
			t.Errorf("%s: got %d, want %d", text, sum, want)
		}
	}
}

// Depth 12 is the first known count with many passes and finished games in it.
func TestPerftTwelve(t *testing.T) {
	if testing.Short() || board.ActiveKernels() == board.Plain {
		t.Skip("takes seconds")
	}
	if got := board.Perft(board.Initial(board.Othello()), 12); got != 1939886636 {
		t.Errorf("got %d", got)
	}
}

func TestPositionsThatBrokeOtherEngines(t *testing.T) {
	start := board.Initial(board.Othello())
	blocked := referee.Position("--------X----X--XXXXXX--XXXXXX--XXOXXXX-XOXOX---XOOOOX--OOOOOO-- X", board.Standard)
	if after, err := blocked.Play(board.Pass); !blocked.MustPass() || err != nil || !after.CanMove() {
		t.Errorf("Black must pass in %s, and White move; got %v", blocked, err)
	}
	if got := len(play(t, start, "f5d6c4f3c5b4b3e6c6g5f6c7c3d2c2b2f4g4g3g7g6e7d3g2h3b6").Moves()); got != 33 {
		t.Errorf("got %d moves, want 33", got)
	}
	wipeOut := play(t, start, "f5d6c5f6e7f4g5e6e3")
	if !wipeOut.Over() || wipeOut.FinalScore(board.Black) != 64 || wipeOut.WithVariant(board.Anti).FinalScore(board.Black) != -64 {
		t.Errorf("%s is a wipe-out by Black", wipeOut)
	}
}

func TestIllegalMovesSayWhy(t *testing.T) {
	start := board.Initial(board.Othello())
	for move, want := range map[board.Square]string{
		board.SquareAt(0, 0): "flips nothing", board.SquareAt(3, 3): "taken", board.SquareAt(8, 0): "off the 8x8", board.Pass: "has a move",
	} {
		if got, err := start.Play(move); got != start || !errors.Is(err, board.ErrIllegal) || !strings.Contains(err.Error(), want) {
			t.Errorf("Play(%s): %v, want %q", move, err, want)
		}
	}
}

func TestStarts(t *testing.T) {
	for size, moves := range map[board.Size]string{board.Size8: "d3c3", board.Size10: "e4d4"} {
		rules := board.Rules{Size: size}
		if got, want := board.StartFixed.Position(rules, nil), play(t, board.Initial(rules), moves); got != want {
			t.Errorf("the fixed start is %s, want %s", got, want)
		}
	}
	// Of the 16 colourings, only the two of one colour leave Black no move.
	seen, random := map[board.Position]bool{}, rand.New(rand.NewPCG(1, 1))
	for range 300 {
		seen[board.StartRandom.Position(board.Othello(), random)] = true
	}
	if len(seen) != 14 {
		t.Errorf("got %d random starts, want 14", len(seen))
	}
}
