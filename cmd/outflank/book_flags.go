package main

import "outflank/book"

// bookFlags are --book and --no-book.
type bookFlags struct {
	path string // empty for the embedded book
	off  bool
}

func (c *call) addBookFlags() *bookFlags {
	f := &bookFlags{}
	c.flags.StringVar(&f.path, "book", "", "play from the opening book in `FILE`, not the embedded one")
	c.flags.BoolVar(&f.off, "no-book", false, "play without an opening book")
	c.checks = append(c.checks, func() error {
		if f.off && f.path != "" {
			return usagef("--book and --no-book exclude each other")
		}
		return nil
	})
	return f
}

// acceptNoBook lets a command that never reads a book share a script's flags with those that do.
func (c *call) acceptNoBook() {
	c.flags.Bool("no-book", false, "")
	c.flags.Lookup("no-book").Hidden = true
}

// open returns the book, which the caller closes, or nil with --no-book.
func (f *bookFlags) open() (*book.Book, error) {
	if f.off {
		return nil, nil //nolint:nilnil // having no book is not a fault
	}
	return book.Open(f.path)
}
