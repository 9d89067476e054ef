package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"go.uber.org/zap"

	"outflank/book"
	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

const bookBuildDetails = `
The openings of the GAMES come first ("-" is stdin). Then, with --positions or --time, the book grows by the
moves that it lacks, nearest to best play first. Run the command again to go on where it stopped.`

func runBookBuild(ctx context.Context, c *call) error {
	c.details = bookBuildDetails
	opts := book.Build{Depth: 18, Plies: 36, MinGames: 1}
	var timeLimit time.Duration
	saveEvery := time.Minute
	out := c.addBookOutFlag("grow the book in `FILE`, or start it")
	c.flags.Var(newValue(&opts.Positions, between(1, book.MaxPositions)), "positions", "stop when the book has `N` positions")
	c.flags.Var(newValue(&timeLimit, parseTimeLimit), "time", "stop after `TIME`: 90s, 20m, 8h")
	c.flags.Var(newValue(&opts.Depth, between(1, maxDepth)), "depth", "search each position `N` moves ahead")
	c.flags.Var(newValue(&opts.Plies, between(1, maxDepth)), "plies", "end every line at move `N`")
	c.flags.Var(newValue(&opts.MinGames, between(1, book.MaxPositions)), "min-games",
		"take a position from the GAMES only if `N` of them reach it")
	c.flags.Func("shard", "build only part `K/N` of the lines, for 'book merge' to join", func(text string) error {
		shard, err := parseShard(text)
		opts.Shard, opts.Shards = shard.Index, shard.Count
		return err
	})
	c.flags.Var(newValue(&saveEvery, parseDuration), "save-every", "save the book at intervals of `TIME`")
	input := c.addInputFlags()
	engines := c.addEngineFlags(engine.Options{Threads: allCores().Threads, HashMB: 512})
	if err := c.parse(); err != nil {
		return err
	}
	grow := opts.Positions > 0 || timeLimit > 0
	if !grow && len(c.args) == 0 {
		return usagef("give GAMES, --positions or --time")
	}
	var err error
	if opts.Root, err = input.current(); err != nil {
		return err
	}
	draft, err := c.resumeBook(ctx, *out, opts.Root.Rules())
	if err != nil {
		return err
	}
	if opts.Searchers, err = c.openSearchers(*engines, draft.Rules()); err != nil {
		return err
	}
	games := c.readBookGames(ctx, input, draft)

	progress := view.NewProgress(c.stderr, "positions", int64(opts.Positions))
	shown, saved := 0, time.Now()
	opts.AfterRound = func() error {
		progress.Add(draft.Len() - shown)
		if shown = draft.Len(); time.Since(saved) < saveEvery {
			return nil
		}
		saved = time.Now()
		c.log.Info("saving the book", zap.Int("positions", draft.Len()))
		return draft.Save(*out)
	}
	if timeLimit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, timeLimit)
		defer cancel()
	}
	if err = draft.AddGames(ctx, games, opts); err == nil && grow {
		err = draft.Grow(ctx, opts)
	}
	progress.Close()
	if errors.Is(err, context.DeadlineExceeded) {
		err = nil
	}
	return errors.Join(err, c.saveBook(draft, *out))
}

// resumeBook locks the book at path, and loads it if it exists.
func (c *call) resumeBook(ctx context.Context, path string, rules board.Rules) (*book.Draft, error) {
	lock, err := book.Lock(ctx, path, 0)
	if err != nil {
		return nil, err
	}
	c.cleanup = append(c.cleanup, lock.Close)
	draft, err := book.Load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return book.NewDraft(rules), nil
	} else if err != nil {
		return nil, err
	}
	if err := draft.IsFor(rules); err != nil {
		return nil, fmt.Errorf("book %s: %w", path, err)
	}
	return draft, nil
}

// openSearchers returns an engine for each thread, since separate searches
// waste less than one shared by all.
func (c *call) openSearchers(flags engineFlags, rules board.Rules) ([]book.Searcher, error) {
	searchers := make([]book.Searcher, flags.threads)
	flags.threads, flags.hashMB = 1, max(flags.hashMB/flags.threads, 1)
	flags.pruning = engine.Bold // a book gains more from depth than from care
	for i := range searchers {
		e, err := flags.open()
		if err != nil {
			return nil, err
		}
		c.cleanup = append(c.cleanup, func() error { e.Close(); return nil })
		if err := e.Prepare(rules); err != nil {
			return nil, err
		}
		searchers[i] = e
	}
	return searchers, nil
}

// readBookGames returns the games in the files that were named, if any, and
// complains of those that the book cannot take.
func (c *call) readBookGames(ctx context.Context, input *inputFlags, draft *book.Draft) (games []*game.Game) {
	if len(c.args) == 0 {
		return nil
	}
	for r, err := range input.records(ctx) {
		if err != nil {
			c.complain(err)
		} else if err := draft.IsFor(r.Game.Start().Rules()); err != nil {
			c.complain(&record.Error{Source: r.Source, Err: fmt.Errorf("the book was %w", err)})
		} else {
			games = append(games, r.Game)
		}
	}
	return games
}
