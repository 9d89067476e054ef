package main

import (
	"context"
	"fmt"

	"outflank/engine/board"
)

func runPerft(_ context.Context, c *call) error {
	game := c.addGameFlags()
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
	_, err = fmt.Fprintf(c.stdout, "perft %d: %d\n", depth, board.Perft(game.position(), depth))
	return err
}
