package main

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"iter"

	"outflank/engine/board"
	"outflank/protocol/record"
)

// positionFlags are the game flags and --position.
type positionFlags struct {
	*gameFlags
	text  string
	given bool
}

func (c *call) addPositionFlags() *positionFlags {
	f := &positionFlags{gameFlags: c.addGameFlags()}
	c.flags.Func("position", "take the position from `TEXT`: a board or a move list", func(text string) error {
		if f.given {
			return errors.New("only one is taken")
		}
		f.text, f.given = text, true
		return nil
	})
	return f
}

func (f *positionFlags) defaults() record.Defaults {
	return record.Defaults{Rules: f.rules(), Start: f.position()}
}

// record returns the game that --position gives, or else one at its start.
func (f *positionFlags) record() (*record.Record, error) {
	source := record.Source{File: "--position", Line: 1, Game: 1}
	r, err := record.Parse(f.text, f.defaults())
	if err != nil {
		return nil, &record.Error{Source: source, Err: err}
	}
	r.Source = source
	return r, nil
}

// current returns the last position of record.
func (f *positionFlags) current() (board.Position, error) {
	r, err := f.record()
	if err != nil {
		return board.Position{}, err
	}
	return r.Game.Position(), nil
}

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
		_, err := inspectInputs(c, f.paths())
		return err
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
