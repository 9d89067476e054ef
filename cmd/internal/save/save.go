// Package save writes the files that a user names, each in one atomic step.
package save

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"outflank/internal/atomicfile"
	"outflank/protocol/record"
)

// File gathers the content of a file in memory. Nothing on disk changes before Commit.
type File struct {
	bytes.Buffer
	path string
}

// New checks now that path can be written, so that no work is done in vain.
func New(path string) (*File, error) { return &File{path: path}, atomicfile.Check(path) }

// Commit replaces the file with what was gathered.
func (f *File) Commit() error {
	return atomicfile.Write(f.path, func(out io.Writer) { _, _ = out.Write(f.Bytes()) })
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
