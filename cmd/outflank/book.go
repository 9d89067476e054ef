package main

import (
	"context"
	"fmt"
	"os"

	"outflank/book"
	"outflank/cmd/internal/view"
)

func runBook(ctx context.Context, c *call) error {
	return c.dispatch(ctx, []command{
		{"show", "", "Show a position's book moves and the opening's name", runBookShow},
		{"build", "[GAMES...]", "Grow a book by searching, from games and around best play", runBookBuild},
		{"import", "FILE", "Convert a book of Edax (book.dat) or Egaroucid (.egbk3)", runBookImport},
		{"merge", "BOOK...", "Join books into one", runBookMerge},
	})
}

// addBookOutFlag adds --out, which must be given.
func (c *call) addBookOutFlag(usage string) *string {
	path := c.flags.String("out", "", usage)
	c.checks = append(c.checks, func() error {
		if *path == "" {
			return usagef("--out FILE is missing")
		}
		return nil
	})
	return path
}

// addNewBookFlags adds --out and --force, without which the file must be new.
func (c *call) addNewBookFlags() *string {
	path := c.addBookOutFlag("write the book to `FILE`")
	force := c.flags.Bool("force", false, "replace the file if it exists")
	c.checks = append(c.checks, func() error {
		if _, err := os.Lstat(*path); err == nil && !*force {
			return usagef("--out %s exists: add --force to replace it", *path)
		}
		return nil
	})
	return path
}

// saveBook writes a book and says what it holds.
func (c *call) saveBook(draft *book.Draft, path string) error {
	if err := draft.Save(path); err != nil {
		return err
	}
	_, err := fmt.Fprintf(c.stdout, "%s: %s positions of %s\n", path, view.Count(uint64(draft.Len())), draft.Rules())
	return err
}
