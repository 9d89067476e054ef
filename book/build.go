package book

import (
	"cmp"
	"context"
	"hash/crc32"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// Build says how a book is to grow.
type Build struct {
	// Searchers work side by side, one goroutine each. There must be one at least.
	Searchers []Searcher
	// Depth is that of every search.
	Depth int
	// Positions is the size of the book at which to stop, or 0 for no limit.
	Positions int
	// Plies is the length of the longest line, counted from four discs.
	Plies int
	// Root is where lines begin.
	Root board.Position
	// MinGames is in how many of its games AddGames must find a position.
	MinGames int
	// With Shards above 1, only the lines of Shard, counted from 1, are built.
	Shard, Shards int
	// AfterRound, if not nil, is called every so often, when the book is whole
	// and may be saved. An error from it ends the build.
	AfterRound func() error
}

const (
	// shardPlies is how far from the root lines are dealt out among shards:
	// late enough that each gets some of the main lines.
	shardPlies = 8
	// lookAhead is how much dearer than its round's a line may get and still be
	// followed: each search finds much of its tree in the table, left by the last.
	lookAhead = 3 * engine.Disc / 4
	// roundShare is the part of the book that a round starts lines for. Small
	// rounds follow the values closely; large ones plan less often.
	roundShare = 64
)

// builder works in rounds, during which the draft is only read.
type builder struct {
	*Draft
	Build

	mu       sync.Mutex
	claimed  map[board.Board]bool // the new positions of this round
	searched []entry
}

func newBuilder(d *Draft, opts Build) *builder {
	opts.Positions = cmp.Or(opts.Positions, MaxPositions)
	return &builder{Draft: d, Build: opts}
}

// task is one piece of a round, done by one searcher.
type task func(ctx context.Context, s Searcher) error

// Grow adds the best moves that the book lacks, nearest to best play first,
// until it has opts.Positions or no line can go on. Whatever ends it, the book
// keeps every search that was finished.
func (d *Draft) Grow(ctx context.Context, opts Build) error {
	if err := d.IsFor(opts.Root.Rules()); err != nil {
		return err
	}
	b := newBuilder(d, opts)
	tasks := []task{b.addAll([]board.Position{pastPass(b.Root)})}
	for len(tasks) > 0 && d.Len() < b.Positions {
		if err := b.round(ctx, tasks); err != nil {
			return err
		}
		tasks = b.cheapestLines()
	}
	return nil
}

func (b *builder) cheapestLines() (tasks []task) {
	frontier := b.frontier()
	frontier = frontier[:min(len(frontier), b.roundSize())]
	if len(frontier) == 0 {
		return nil
	}
	limit := frontier[len(frontier)-1].cost + lookAhead
	slices.SortFunc(frontier, func(a, b route) int { return cmp.Compare(a.path, b.path) })
	for _, r := range frontier {
		tasks = append(tasks, b.deviate(r, limit))
	}
	return tasks
}

func (b *builder) roundSize() int {
	const most = 128 // for each searcher, so that a large book is still saved often
	return min(max(b.Len()/roundShare, 2*len(b.Searchers)), most*len(b.Searchers))
}

// deviate returns the task of leaving the book at the end of a route by the
// best move, and following the best line for as long as it costs under limit.
func (b *builder) deviate(r route, limit engine.Score) task {
	return func(ctx context.Context, s Searcher) (err error) {
		p := r.end
		e, _ := b.find(keyOf(p))
		best := e.value
		if b.needsLeaf(e) && !b.full() {
			if e, err = b.record(ctx, s, p); err != nil {
				return err
			}
		}
		for price := r.price; e.leaf != board.NoMove && b.goesOn(p); price = price.plusPly() {
			// Each search tells more of what the first move gives up.
			if price.plusMove(best-e.leafValue.seenFrom(r.end, p)).least() > limit {
				break
			}
			if p = after(p, e.leafIn(p)); !b.claim(p) {
				break
			}
			if e, err = b.record(ctx, s, p); err != nil {
				return err
			}
		}
		return nil
	}
}

// AddGames adds the openings of games, as far as opts.MinGames of them agree.
// Only their positions count: the values come from searches.
func (d *Draft) AddGames(ctx context.Context, games []*game.Game, opts Build) error {
	b := newBuilder(d, opts)
	played := map[board.Board]int{}
	for _, g := range games {
		if err := d.IsFor(g.Start().Rules()); err != nil {
			return err
		}
		for _, p := range b.opening(g) {
			played[keyOf(p)]++
		}
	}
	// Games that begin alike go together, to share the table.
	byMoves := func(a, b *game.Game) int { return slices.Compare(a.Moves(), b.Moves()) }
	var tasks []task
	for _, g := range slices.SortedFunc(slices.Values(games), byMoves) {
		line := b.opening(g)
		if rare := slices.IndexFunc(line, func(p board.Position) bool { return played[keyOf(p)] < b.MinGames }); rare >= 0 {
			line = line[:rare]
		}
		tasks = append(tasks, b.addAll(line))
	}
	for len(tasks) > 0 && d.Len() < b.Positions {
		n := min(len(tasks), b.roundSize())
		if err := b.round(ctx, tasks[:n]); err != nil {
			return err
		}
		if tasks = tasks[n:]; len(tasks) == 0 {
			tasks = b.reconsider(played)
		}
	}
	return nil
}

// reconsider returns the tasks of finding another move where a played one was refuted.
func (b *builder) reconsider(played map[board.Board]int) (tasks []task) {
	for _, e := range b.entries {
		if played[e.key] > 0 && b.refuted(e) {
			tasks = append(tasks, func(ctx context.Context, s Searcher) error {
				_, err := b.record(ctx, s, e.position(b.rules))
				return err
			})
		}
	}
	return tasks
}

// opening returns the positions of a game that the build covers.
func (b *builder) opening(g *game.Game) (line []board.Position) {
	for _, p := range g.Positions() {
		if p.MustPass() || ply(p) > b.Plies {
			continue
		}
		if line = append(line, p); !b.goesOn(p) {
			break
		}
	}
	return line
}

// addAll returns the task of adding those of the positions that the book lacks.
func (b *builder) addAll(positions []board.Position) task {
	return func(ctx context.Context, s Searcher) error {
		for _, p := range positions {
			if !b.claim(p) {
				continue
			}
			if _, err := b.record(ctx, s, p); err != nil {
				return err
			}
		}
		return nil
	}
}

// goesOn reports whether this build adds moves in p.
func (b *builder) goesOn(p board.Position) bool {
	if ply(p) >= b.Plies {
		return false
	}
	if b.Shards <= 1 || ply(p) != ply(b.Root)+shardPlies {
		return true
	}
	key := header{rules: b.rules}.appendEntry(nil, entry{key: keyOf(p)})
	return int(crc32.ChecksumIEEE(key)>>1)%b.Shards == b.Shard-1
}

// round does the tasks, and takes their results into the book.
func (b *builder) round(ctx context.Context, tasks []task) error {
	b.claimed, b.searched = map[board.Board]bool{}, nil
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for _, s := range b.Searchers {
		group.Go(func() error {
			for i := taken.Add(1) - 1; i < int64(len(tasks)); i = taken.Add(1) - 1 {
				if err := tasks[i](ctx, s); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	if len(b.searched) > 0 {
		b.update(b.searched)
	}
	if err != nil || b.AfterRound == nil {
		return err
	}
	return b.AfterRound()
}

// claim reports whether the caller is to add p: the book
// has room, and neither has p nor is about to get it from another task.
func (b *builder) claim(p board.Position) bool {
	key := keyOf(p)
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, inBook := b.locate(key); inBook || b.claimed[key] || b.Len()+len(b.claimed) >= b.Positions {
		return false
	}
	b.claimed[key] = true
	return true
}

func (b *builder) full() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Len()+len(b.claimed) >= b.Positions
}

// record searches p, and keeps the entry for the round's end.
func (b *builder) record(ctx context.Context, s Searcher, p board.Position) (entry, error) {
	e, err := b.search(ctx, s, p, b.Depth)
	if err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.searched = append(b.searched, e)
	}
	return e, err
}
