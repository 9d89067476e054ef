package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"

	"outflank/protocol/record"
)

// inputFlags are the position flags, --from, and the files named as operands.
type inputFlags struct {
	*positionFlags
	format record.Format
	call   *call
}

func (c *call) addInputFlags() *inputFlags {
	f := &inputFlags{positionFlags: c.addPositionFlags(), call: c}
	c.flags.Var(newValue(&f.format, record.ParseFormat), "from",
		"read the files as `FORMAT` transcript, ggf, pgn, sgf, obf, json or wthor")
	c.checks = append(c.checks, func() error {
		if f.given && len(c.args) > 0 {
			return usagef("give --position or files, not both (a position with spaces needs quotes)")
		}
		if output, err := c.stdout.Stat(); err == nil {
			if path, found := f.find(output); found {
				return fmt.Errorf("%s is both an input and the output", path)
			}
		}
		return nil
	})
	return f
}

// paths returns the files to read, with "-" for stdin.
func (f *inputFlags) paths() []string {
	if len(f.call.args) == 0 && !f.given {
		return []string{"-"}
	}
	return f.call.args
}

// files yields each of paths that exists. Reading any other will say what is wrong with it.
func (f *inputFlags) files(yield func(string, fs.FileInfo) bool) {
	for _, path := range f.paths() {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = f.call.stdin.Stat()
		}
		if err == nil && !yield(path, info) {
			return
		}
	}
}

// find returns the input that writing to output would spoil, if there is one.
func (f *inputFlags) find(output fs.FileInfo) (path string, found bool) {
	for path, info := range f.files {
		if info.Mode().IsRegular() && os.SameFile(info, output) {
			return path, true
		}
	}
	return "", false
}

// live reports whether any input is a pipe or a terminal, whose writer may wait for each answer.
func (f *inputFlags) live() bool {
	for _, info := range f.files {
		if !info.Mode().IsRegular() {
			return true
		}
	}
	return false
}

// records yields the records of --position, the files or stdin. An error is a
// *record.Error, for call.complain: more records may follow it. The sequence
// stops short when ctx ends, so the command checks ctx.Err afterwards.
func (f *inputFlags) records(ctx context.Context) iter.Seq2[*record.Record, error] {
	return func(yield func(*record.Record, error) bool) {
		if f.given {
			yield(f.record())
		}
		defaults := f.defaults()
		for _, path := range f.paths() {
			if !f.readFile(ctx, path, defaults, yield) {
				return
			}
		}
	}
}

func (f *inputFlags) readFile(
	ctx context.Context, path string, defaults record.Defaults, yield func(*record.Record, error) bool,
) bool {
	var reader *record.Reader
	var err error
	if path == "-" {
		reader = record.NewReader(interruptible(ctx, f.call.stdin), "stdin", f.format, defaults)
	} else if reader, err = record.Open(path, f.format, defaults); err != nil {
		return yield(nil, &record.Error{Source: record.Source{File: path}, Err: withoutPath(err)})
	}
	defer func() { _ = reader.Close() }()
	for r, err := range reader.All() {
		if ctx.Err() != nil || !yield(r, err) {
			return false
		}
	}
	return true
}

// withoutPath strips the file's name from an error that is about to be given it again.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// interruptible returns a reader of in whose Read gives up when ctx ends.
func interruptible(ctx context.Context, in io.Reader) io.Reader {
	r, w := io.Pipe()
	context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(w, in)
		w.CloseWithError(err)
	}()
	return r
}
