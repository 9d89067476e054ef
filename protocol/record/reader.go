package record

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"
)

// Error is a record that could not be read or written, or a fault of a whole file.
type Error struct {
	Source Source
	Err    error
}

func (e *Error) Error() string {
	if e.Source == (Source{}) {
		return e.Err.Error()
	}
	return e.Source.String() + ": " + e.Err.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Reader streams the records of one file.
type Reader struct {
	in       io.Reader
	file     *os.File // if the Reader opened it
	name     string
	format   Format
	defaults Defaults
	decoder  decoder
}

// decoder reads one kind of file. Its Source lacks only the file's name.
type decoder interface {
	decode() (*Record, Source, error)
}

// NewReader reads from in, which messages call name. If name is the path of a
// WTHOR file, the name files beside it are used. Nothing is read before Read.
func NewReader(in io.Reader, name string, format Format, defaults Defaults) *Reader {
	return &Reader{in: in, name: name, format: format, defaults: defaults.complete()}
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
	if r.decoder == nil {
		in := bufio.NewReaderSize(&stickyReader{in: r.in}, 64<<10)
		if r.format == WTHOR || r.format == Auto && startsWTHOR(in) {
			r.decoder = &wthorDecoder{in: in, path: r.name, variant: r.defaults.Rules.Variant}
		} else {
			r.decoder = newTextDecoder(in, r.format, r.defaults)
		}
	}
	record, source, err := r.decoder.decode()
	source.File = r.name
	switch {
	case err == nil:
		record.Source = source
		return record, nil
	case errors.Is(err, io.EOF):
		return nil, io.EOF
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // the Source names the file
	}
	return nil, &Error{source, err}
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

// stickyReader repeats its first error, which a Peek would otherwise use up:
// a terminal would then need a second Ctrl-D.
type stickyReader struct {
	in  io.Reader
	err error
}

func (s *stickyReader) Read(buffer []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.in.Read(buffer)
	}
	return n, s.err
}

// Parse reads the one record in text: a board, a move list, a board and moves,
// or a game in any text format. An empty text is the starting position.
func Parse(text string, defaults Defaults) (*Record, error) {
	defaults = defaults.complete()
	// The line ending says that the text is not cut off.
	d := newTextDecoder(strings.NewReader(text+"\n"), Auto, defaults)
	record, _, err := d.decode()
	switch {
	case errors.Is(err, io.EOF):
		return newRecord(defaults.Start), nil
	case err != nil:
		return nil, err
	}
	switch _, _, err = d.decode(); {
	case err == nil:
		return nil, errors.New("the text holds more than one game or position")
	case !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("after the first record: %w", err)
	}
	return record, nil
}
