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
	leaves := parallelPerft(ctx, position, depth, threads, progress)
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

// parallelPerft is board.Perft on several threads. It stops short when ctx ends.
func parallelPerft(ctx context.Context, root board.Position, depth, threads int, progress *view.Progress) uint64 {
	var leaves atomic.Uint64
	var group errgroup.Group
	group.SetLimit(threads)
	for subtree, depth := range board.Subtrees(root, depth) {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			leaves.Add(board.Perft(subtree, depth))
			progress.Add(1)
			return nil
		})
	}
	_ = group.Wait() // no goroutine fails
	return leaves.Load()
}
