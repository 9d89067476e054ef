// Package save writes the files that a user names, each in one atomic step.
package save

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"outflank/protocol/record"
)

// File gathers the content of a file in memory. Nothing on disk changes before Commit.
type File struct {
	bytes.Buffer
	path string
}

// New checks now that path can be written, so that no work is done in vain.
func New(path string) (*File, error) {
	f := &File{path: path}
	probe, err := atomicwriter.New(path, f.mode())
	if err == nil {
		err = probe.Close() // which leaves no trace, since nothing was written
	}
	return f, f.explain(err)
}

// Commit replaces the file with what was gathered.
func (f *File) Commit() error { return f.explain(atomicwriter.WriteFile(f.path, f.Bytes(), f.mode())) }

// mode keeps a private file private.
func (f *File) mode() fs.FileMode {
	if info, err := os.Stat(f.path); err == nil {
		return info.Mode().Perm()
	}
	return 0o644
}

// explain names the user's file in place of the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

// GameFormat returns the format that a file's name asks for, of those that hold a game's names and scores.
func GameFormat(path string) (record.Format, error) {
	switch format, _ := record.ParseFormat(strings.TrimPrefix(filepath.Ext(path), ".")); format {
	case record.GGF, record.PGN, record.SGF, record.JSON:
		return format, nil
	}
	return record.Auto, fmt.Errorf("the name %s must end in .ggf, .pgn, .sgf or .json", path)
}

// Games is a File of games.
type Games struct {
	*File
	writer *record.Writer
}

// NewGames is New for a file in GameFormat.
func NewGames(path string) (g Games, err error) {
	format, err := GameFormat(path)
	if err != nil {
		return g, err
	}
	if g.File, err = New(path); err != nil {
		return g, err
	}
	g.writer, err = record.NewWriter(g.File, format)
	return g, err
}

// Add appends a game.
func (g Games) Add(r *record.Record) error { return g.writer.Write(r) }
