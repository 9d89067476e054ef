package main

import (
	"context"
	"fmt"
	"os"

	"outflank/book"
)

func runBookImport(ctx context.Context, c *call) error {
	out := c.addNewBookFlags()
	if err := c.parse(); err != nil {
		return err
	}
	if len(c.args) != 1 {
		return usagef("want one FILE")
	}
	file, err := os.Open(c.args[0])
	if err != nil {
		return err
	}
	c.cleanup = append(c.cleanup, file.Close)
	draft, err := book.Import(interruptible(ctx, file))
	if err != nil {
		return fmt.Errorf("%s: %w", file.Name(), withoutPath(err))
	}
	return c.saveBook(draft, *out)
}
