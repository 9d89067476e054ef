package book

import (
	"flag"
	"math/rand/v2"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// selfPlay follows the book for both sides, and returns the game and its moves' entries.
func selfPlay(t *testing.T, b *Book, level int, rng *rand.Rand) (*game.Game, []Move) {
	g := game.New(board.Initial(b.Rules()))
	var moves []Move
	for {
		m, ok, err := b.Choose(g, level, rng)
		check(t, err)
		if !ok {
			return g, moves
		}
		check(t, g.Play(m.Square))
		moves = append(moves, m)
	}
}

func TestChooseDriftsLittle(t *testing.T) {
	b, rng := saved(t, grown(t, shallowBuild(board.Othello(), 1000))), seeded()
	for _, limit := range []struct {
		level      int
		move, game engine.Score
	}{{0, 100, 150}, {8, 100, 150}, {7, 200, 300}} {
		most := engine.Score(0)
		for range 100 {
			g, moves := selfPlay(t, b, limit.level, rng)
			var lost [2]engine.Score
			for i, p := range g.Positions()[:len(moves)] {
				loss := must(b.Moves(p))[0].Score - moves[i].Score
				if lost[p.Side()] += loss; loss > limit.move || lost[p.Side()] > limit.game || loss > 0 && moves[i].Score < -200 {
					t.Fatalf("level %d, %v: move %d gives up %d, and %d in all", limit.level, g.Moves(), i+1, loss, lost[p.Side()])
				}
				most = max(most, lost[p.Side()])
			}
		}
		if most <= limit.move {
			t.Errorf("at level %d no side gave up more than %d, so the limit went untested", limit.level, most)
		}
	}
}

func TestLevelsKnowPartOfTheBook(t *testing.T) {
	opts := shallowBuild(board.Othello(), 0)
	opts.Plies = 5
	b := saved(t, grown(t, opts))
	for level, want := range []int{6, 0, 0, 2, 4, 6, 6, 6, 6} {
		if _, moves := selfPlay(t, b, level, seeded()); len(moves) != want {
			t.Errorf("level %d plays %d book moves, want %d", level, len(moves), want)
		}
	}
}

func TestChooseLeavesABookThatKnowsOnlyBadMoves(t *testing.T) {
	at := func(moves string, v value) entry {
		return entry{key: keyOf(played(t, moves).Position()), value: v, leaf: board.NoMove}
	}
	b := saved(t, &Draft{board.Othello(), []entry{at("f5", 0), at("f5f4", 600)}})
	if m, ok, err := b.Choose(played(t, "f5"), 0, seeded()); ok || err != nil {
		t.Errorf("chose %v, error %v", m, err)
	}
}

var qualityFlag = flag.Bool("quality", false, "hold the embedded book to the length, balance and variety wanted of a release")

// Run with -v for the embedded book's figures.
func TestEmbeddedBook(t *testing.T) {
	const games, sample = 300, 30
	b, rng := must(Open("")), seeded()
	plies, worst, lines := 0, engine.Score(0), 0
	for range games / sample {
		exits := map[board.Board]bool{}
		for range sample {
			g, moves := selfPlay(t, b, 0, rng)
			if len(moves) == 0 {
				t.Fatal("the book has no first move")
			}
			last := moves[len(moves)-1].Score
			plies, worst = plies+len(moves), max(worst, last, -last)
			exits[keyOf(g.Position())] = true
		}
		lines += len(exits)
	}
	depth := uint8(255)
	for _, e := range must(Load("")).entries {
		depth = min(depth, e.depth)
	}
	t.Logf("%d positions at depth %d or more; %.1f plies a game; left within %.2f discs of level; %.1f different lines in %d games",
		b.Len(), depth, float64(plies)/games, worst.Discs(), float64(lines)*sample/games, sample)
	if *qualityFlag && (plies < 16*games || worst > 2*engine.Disc || lines*sample < 20*games) {
		t.Error("want 16 plies, 2 discs and 20 lines")
	}
	if moves, err := b.Moves(board.Initial(allRules[2])); moves != nil || err != nil {
		t.Errorf("for anti-reversi: %v, error %v", moves, err)
	}
}
