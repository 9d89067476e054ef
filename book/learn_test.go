package book

import (
	"context"
	"errors"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"outflank/engine/board"
	"outflank/engine/game"
)

func TestEnginesLearnIntoOneFile(t *testing.T) {
	path, rng := saved(t, grown(t, shallowBuild(board.Othello(), 20))).path, seeded()
	var games []*game.Game
	var engines errgroup.Group
	for range 3 {
		g, b := randomGame(board.Othello(), 0, rng), must(Open(path))
		games = append(games, g)
		engines.Go(func() error {
			err := b.Learn(t.Context(), g, &plainSearcher{}, 2)
			if len(must(b.Moves(g.Positions()[30]))) == 0 {
				t.Error("the open book does not know the game that it learned")
			}
			return errors.Join(err, b.Close())
		})
	}
	check(t, engines.Wait())
	d := must(Load(path))
	for _, g := range games {
		for _, p := range g.Positions()[:learnedPlies] {
			if _, ok := d.find(keyOf(pastPass(p))); !ok {
				t.Fatalf("the file lacks %s", p)
			}
		}
	}
}

func TestLearnFindsAnAlternativeToEveryMove(t *testing.T) {
	b := saved(t, grown(t, shallowBuild(board.Othello(), 7)))
	g, _ := selfPlay(t, b, 0, seeded())
	check(t, b.Learn(t.Context(), g, &plainSearcher{}, 2))
	for _, p := range g.Positions() {
		if moves := must(b.Moves(p)); p != g.Position() && len(moves) < 2 {
			t.Errorf("%s has only %v", p, moves)
		}
	}
}

func TestLearnRefuses(t *testing.T) {
	b, g := saved(t, NewDraft(board.Othello())), played(t, "f5d6")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for want, err := range map[error]error{
		ErrEmbedded:      must(Open("")).Learn(t.Context(), g, &plainSearcher{}, 1),
		ErrOtherGame:     b.Learn(t.Context(), game.New(board.Initial(allRules[1])), &plainSearcher{}, 1),
		context.Canceled: b.Learn(ended, g, &plainSearcher{}, 1),
	} {
		if !errors.Is(err, want) || must(Load(b.path)).Len() != 0 {
			t.Errorf("want %v and no change, got %v", want, err)
		}
	}
}

func TestLock(t *testing.T) {
	path := saved(t, NewDraft(board.Othello())).path
	held := must(Lock(t.Context(), path, 0))
	if _, err := Lock(t.Context(), path, 0); err == nil || !strings.Contains(err.Error(), "another process") {
		t.Errorf("a second lock: %v", err)
	}
	check(t, held.Close())
	check(t, must(Lock(t.Context(), path, 0)).Close())
}
