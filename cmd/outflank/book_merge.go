package main

import (
	"context"
	"fmt"
	"slices"

	"outflank/book"
)

func runBookMerge(ctx context.Context, c *call) error {
	out := c.addNewBookFlags()
	withEmbedded := c.flags.Bool("embedded", false, "take in the embedded book too")
	plies := 0
	c.flags.Var(newValue(&plies, between(1, maxDepth)), "plies", "drop the positions after move `N`, but keep what they showed")
	if err := c.parse(); err != nil {
		return err
	}
	paths := c.args
	if slices.Contains(paths, "") {
		return usagef("the name of a BOOK is empty")
	}
	if *withEmbedded {
		paths = slices.Insert(paths, 0, "")
	}
	if len(paths) == 0 {
		return usagef("want a BOOK, or --embedded")
	}
	drafts := make([]*book.Draft, len(paths))
	for i, path := range paths {
		var err error
		if drafts[i], err = book.Load(path); err != nil {
			return err
		}
		if err := drafts[i].IsFor(drafts[0].Rules()); err != nil {
			return fmt.Errorf("book %s: %w", path, err)
		}
	}
	if err := drafts[0].Merge(drafts[1:]...); err != nil {
		return err
	}
	if plies > 0 {
		drafts[0].Trim(plies)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return c.saveBook(drafts[0], *out)
}
