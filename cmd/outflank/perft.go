package main

import (
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"outflank/cmd/internal/view"
	"outflank/engine/board"
)

func runPerft(ctx context.Context, c *call) error {
	c.details = "A pass uses a ply, and a finished game is one leaf. The last word printed is the count."
	start, asJSON, threads := c.addPositionFlags(), c.addJSONFlag(), allCores().Threads
	c.addThreadsFlag(&threads)
	if err := c.parse(); err != nil {
		return err
	}
	if len(c.args) != 1 {
		return usagef("want one DEPTH")
	}
	depth, err := between(0, maxDepth)(c.args[0])
	if err != nil {
		return usagef("invalid DEPTH %q: %w", c.args[0], err)
	}
	position, err := start.current()
	if err != nil {
		return err
	}

	began := time.Now()
	progress := view.NewProgress(c.stderr, "subtrees", 0)
	leaves := countLeaves(ctx, position, depth, threads, progress)
	progress.Close()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case *asJSON:
		return json.NewEncoder(c.stdout).Encode(struct {
			Position string  `json:"position"`
			Depth    int     `json:"depth"`
			Leaves   uint64  `json:"leaves"`
			Seconds  float64 `json:"seconds"`
		}{position.String(), depth, leaves, view.Seconds(time.Since(began))})
	}
	_, err = fmt.Fprintf(c.stdout, "perft %d: %d\n", depth, leaves)
	return err
}

// subtreeDepth makes a subtree large enough for a goroutine, and small enough
// not to keep Ctrl-C waiting.
const subtreeDepth = 7

// countLeaves is board.Perft on several threads. It stops short when ctx ends.
func countLeaves(ctx context.Context, root board.Position, depth, threads int, progress *view.Progress) uint64 {
	var leaves atomic.Uint64
	var group errgroup.Group
	group.SetLimit(threads)
	var split func(board.Position, int)
	split = func(p board.Position, depth int) {
		switch {
		case ctx.Err() != nil:
		case depth <= subtreeDepth || p.Over():
			group.Go(func() error {
				leaves.Add(board.Perft(p, depth))
				progress.Add(1)
				return nil
			})
		case p.MustPass():
			split(p.WithSide(p.Side().Other()), depth-1)
		default:
			for _, move := range p.Moves() {
				next, _ := p.Play(move) // legal
				split(next, depth-1)
			}
		}
	}
	split(root, depth)
	_ = group.Wait() // no goroutine fails
	return leaves.Load()
}
