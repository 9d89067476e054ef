package book

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// With searches that reach the end of the game, every book score must be the
// true one, whatever the orientation, the passes and the size of the book.
func TestEndgameBooksAgreeWithMinimax(t *testing.T) {
	const empties = 6
	rng, passes := seeded(), 0
	for i := range 32 {
		root := randomGame(allRules[i%len(allRules)], empties, rng).Position()
		b := saved(t, grown(t, Build{
			Searchers: []Searcher{&plainSearcher{}, &plainSearcher{}},
			Depth:     empties, Plies: 100, Positions: i / 4 * 9, Root: root,
		}))
		var walk func(board.Position) []Move
		walk = func(p board.Position) []Move {
			moves := must(b.Moves(p))
			for rank, m := range moves {
				next := must(p.Play(m.Square))
				if want := -minimax(next, empties); m.Score != want || rank == 0 && want != minimax(p, empties) {
					t.Fatalf("%s, %s: book has %v; %s is worth %d, the best move %d", p.Rules(), p, moves, m.Square, want, minimax(p, empties))
				}
				if m.Square == board.Pass {
					passes++
				}
				walk(next.Transform(board.Symmetry(rng.IntN(8))))
			}
			return moves
		}
		if len(walk(root)) == 0 && !root.Over() {
			t.Fatalf("no moves at the root %s", root)
		}
	}
	if passes == 0 {
		t.Error("no line had a pass")
	}
}

func TestOneEntryForAllSymmetriesAndTranspositions(t *testing.T) {
	distinct := map[board.Board]bool{}
	var walk func(board.Position)
	walk = func(p board.Position) {
		canonical, _ := p.Canonical()
		if distinct[canonical.Board()] = true; ply(p) < 5 {
			for _, move := range p.Moves() {
				walk(must(p.Play(move)))
			}
		}
	}
	opts := shallowBuild(board.Othello(), 0)
	opts.Plies = 5
	walk(opts.Root)
	if got := grown(t, opts).Len(); got != len(distinct) {
		t.Errorf("the whole book of 5 plies has %d positions, want %d", got, len(distinct))
	}
}

func TestGrowIsThriftyAndResumes(t *testing.T) {
	opts := shallowBuild(board.Othello(), 300)
	d := must(Load(saved(t, grown(t, opts)).path))
	before := slices.Clone(d.entries)
	opts.Positions = 1000
	check(t, d.Grow(t.Context(), opts))
	if searches := opts.Searchers[0].(*plainSearcher).searches.Load(); d.Len() != 1000 || searches > 1500 {
		t.Errorf("%d positions from %d searches, want 1000 from at most 1500", d.Len(), searches)
	}
	for _, e := range before {
		if _, ok := d.find(e.key); !ok {
			t.Fatalf("lost %s", e.position(d.rules))
		}
	}
}

func TestInterruptedBuildKeepsItsWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d, opts := NewDraft(board.Othello()), shallowBuild(board.Othello(), 0)
	opts.AfterRound = func() error {
		if d.Len() >= 50 {
			cancel()
		}
		return nil
	}
	if err := d.Grow(ctx, opts); !errors.Is(err, context.Canceled) || d.Len() < 50 || d.Len() > 60 {
		t.Errorf("got %d positions and error %v", d.Len(), err)
	}
}

func TestShardsShareLittleAndMergeInAnyOrder(t *testing.T) {
	base := grown(t, shallowBuild(board.Othello(), 300))
	shard := func(k int) *Draft {
		d, opts := &Draft{base.rules, slices.Clone(base.entries)}, shallowBuild(base.rules, 800)
		opts.Shard, opts.Shards = k, 2
		check(t, d.Grow(t.Context(), opts))
		return d
	}
	first, second := shard(1), shard(2)
	forward, backward := NewDraft(base.rules), NewDraft(base.rules)
	check(t, forward.Merge(first, second))
	check(t, backward.Merge(second, base, first))
	if forward.Len() < 1100 {
		t.Errorf("two shards that each added 500 positions to 300 give only %d", forward.Len())
	}
	check(t, forward.Merge(base))
	if diff := cmp.Diff(forward.entries, backward.entries, cmp.AllowUnexported(entry{})); diff != "" {
		t.Errorf("the order of merging matters:\n%s", diff)
	}
	if err := forward.Merge(NewDraft(allRules[2])); !errors.Is(err, ErrOtherGame) {
		t.Errorf("merging an anti book: %v", err)
	}
}

func TestTrimKeepsTheValues(t *testing.T) {
	const plies = 6
	whole := grown(t, shallowBuild(board.Othello(), 500))
	trimmed := &Draft{whole.rules, slices.Clone(whole.entries)}
	trimmed.Trim(plies)
	trimmed.backUp()
	if trimmed.Len() == whole.Len() {
		t.Fatal("nothing was dropped")
	}
	for _, e := range whole.entries {
		p := e.position(whole.rules)
		want, _ := listMoves(whole, p)
		switch {
		case ply(p) == plies:
			want = want[:1]
		case ply(p) > plies:
			want = nil
		}
		if got, _ := listMoves(trimmed, p); !slices.Equal(got, want) {
			t.Fatalf("%s has the moves %v, want %v", p, got, want)
		}
	}
}

func TestPriceCountsTheFollowersLossesMore(t *testing.T) {
	for _, test := range []struct {
		losses []value // of Black and White in turn
		want   value
	}{
		{[]value{0, 0, 0}, 0},
		{[]value{100, 0, 50}, 150},
		{[]value{0, 100, 0}, 100},
		{[]value{100, 50, 0}, 100 + ownWeight*50},
		{[]value{-100, 0, 0}, 0},
	} {
		g := played(t, "f5d6c3")
		r := route{end: g.Start()}
		for i, loss := range test.losses {
			r = r.follow(g.Moves()[i], g.Positions()[i+1], loss)
		}
		if got := value(r.price.least() - 3*plyCost); got != test.want {
			t.Errorf("the losses %v cost %d, want %d", test.losses, got, test.want)
		}
	}
}

func TestOnlyOneOfEqualMovesIsFree(t *testing.T) {
	d := NewDraft(board.Othello())
	for _, moves := range []string{"", "f5", "f5d6", "f5f6", "f5f4"} {
		p := played(t, moves).Position()
		d.entries = append(d.entries, newEntry(p, 0, 0, p.Moves()[0], 1))
	}
	d.tidy()
	var whitePays []engine.Score
	for _, r := range newBuilder(d, shallowBuild(d.rules, 0)).frontier() {
		whitePays = append(whitePays, r.price.other-2*plyCost)
	}
	if slices.Sort(whitePays); !slices.Equal(whitePays, []engine.Score{0, choiceCost, choiceCost}) {
		t.Errorf("White's three equal replies cost it %v", whitePays)
	}
}

// blunder returns a book of one line, f5 d6, in which d6 looked level and
// then proved to lose 30 discs.
func blunder(t *testing.T) *Draft {
	d := NewDraft(board.Othello())
	at := func(moves, leaf string, v value) entry {
		return newEntry(played(t, moves).Position(), v, v, square(leaf), 2)
	}
	d.update([]entry{at("", "f5", 0), at("f5", "d6", 0), at("f5d6", "c3", discs(30))})
	return d
}

func TestRefutedMoveGivesWayToTheNextBest(t *testing.T) {
	g := played(t, "f5")
	want := max(-minimax(played(t, "f5f4").Position(), 1), -minimax(played(t, "f5f6").Position(), 1))
	d := blunder(t)
	check(t, d.AddGames(t.Context(), []*game.Game{g}, shallowBuild(d.rules, 0)))
	if moves, _ := listMoves(d, g.Position()); moves[0].Score != want {
		t.Errorf("White has %v, want a best score of %d", moves, want)
	}

	d = blunder(t)
	if first := newBuilder(d, shallowBuild(d.rules, 0)).frontier()[0]; first.cost != 0 || keyOf(first.end) != keyOf(g.Position()) {
		t.Errorf("growth starts at %s, for %d", first.end, first.cost)
	}
}

// An imported book keeps its own values, which may lie below their leaves'.
func TestLeafOutsideTheBookIsNotRefuted(t *testing.T) {
	e := newEntry(played(t, "f5").Position(), 0, discs(4), square("d6"), 2)
	if d := (&Draft{board.Othello(), []entry{e}}); d.refuted(e) {
		t.Error("d6 counts as refuted, though nothing after it was searched")
	}
}

func TestAddGames(t *testing.T) {
	// The second game is the first one mirrored, up to its last move.
	games := []*game.Game{played(t, "f5d6c3d3c4f4"), played(t, "e6f4c3c4d3c2"), played(t, "f5f6")}
	for _, test := range []struct{ minGames, plies, want int }{{1, 30, 9}, {2, 30, 6}, {3, 30, 2}, {1, 2, 4}} {
		d, opts := NewDraft(board.Othello()), shallowBuild(board.Othello(), 0)
		opts.MinGames, opts.Plies = test.minGames, test.plies
		for range 2 {
			check(t, d.AddGames(t.Context(), games, opts))
		}
		if searches := opts.Searchers[0].(*plainSearcher).searches.Load(); d.Len() != test.want || int(searches) != test.want {
			t.Errorf("%+v: %d positions from %d searches", test, d.Len(), searches)
		}
	}
}
