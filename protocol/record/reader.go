package record

import (
	"errors"
	"io"
	"iter"
	"os"
	"strings"
)

// Error is a record that could not be read, or a failure of the file itself.
type Error struct {
	Source Source
	Err    error
}

func (e *Error) Error() string { return e.Source.String() + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Reader streams the records of one file.
type Reader struct {
	in       io.Reader
	file     *os.File // if the Reader opened it
	format   Format
	defaults Defaults
	source   Source
	lines    *lines
}

// NewReader reads from in, which messages call name. Nothing is read before Read.
func NewReader(in io.Reader, name string, format Format, defaults Defaults) *Reader {
	return &Reader{in: in, format: format, defaults: defaults.complete(), source: Source{File: name}}
}

// Open reads the file at path. The caller must Close the Reader.
func Open(path string, format Format, defaults Defaults) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	r := NewReader(file, path, format, defaults)
	r.file = file
	return r, nil
}

// Close closes the file that Open opened.
func (r *Reader) Close() error {
	if r.file == nil {
		return nil
	}
	return r.file.Close()
}

// Read returns the next record, and io.EOF after the last. Any other error is
// an *Error, after which Read may be called again. A line that is a whole
// record is returned without waiting for more input.
func (r *Reader) Read() (*Record, error) {
	if r.lines == nil {
		r.lines = newLines(r.in, true)
	}
	for {
		line, err := r.lines.first()
		if errors.Is(err, io.EOF) {
			return nil, err
		}
		line = strings.TrimSpace(line)
		if err == nil && (line == "" || line[0] == '%' || line[0] == '#') {
			continue
		}
		r.source.Line = r.lines.number
		r.source.Game++
		var record *Record
		switch {
		case err != nil:
		case startsTree(line):
			record, err = readTree(r.lines, line, r.defaults)
		case line[0] == '{':
			record, err = parseJSON(line, r.defaults)
		default:
			record, err = parseLine(line, r.defaults)
		}
		if err != nil {
			return nil, &Error{r.source, err}
		}
		record.Source = r.source
		return record, nil
	}
}

// All yields what Read returns, up to the end of the file.
func (r *Reader) All() iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		for {
			record, err := r.Read()
			if errors.Is(err, io.EOF) || !yield(record, err) {
				return
			}
		}
	}
}

// Parse reads the one record in text: a board, a move list, a board and moves,
// or a game in any text format. An empty text is the starting position.
func Parse(text string, defaults Defaults) (*Record, error) {
	record, err := NewReader(strings.NewReader(text), "", Auto, defaults).Read()
	if errors.Is(err, io.EOF) {
		return newRecord(defaults.complete().Start), nil
	}
	return record, errors.Unwrap(err)
}
