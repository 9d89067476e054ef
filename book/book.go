// Package book reads, plays from and builds opening books.
//
// A book has one entry for a position, whatever its orientation and the moves
// that led to it. A Book answers from a file without loading it. A Draft is a
// book in memory, which can be grown, merged and saved.
package book

import (
	_ "embed" // for the built-in book
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"outflank/engine/board"
)

//go:embed standard8.book
var embedded string

// checkedAtOpen is the size in bytes up to which Open checks a whole file. A
// larger one would take too long, so its blocks are checked as they are read.
const checkedAtOpen = 16 << 20

// Book is an open book. It is safe for concurrent use.
type Book struct {
	path string // empty for the embedded book

	mu   sync.Mutex
	file *reader
}

// Open opens a book file, or the embedded book if path is empty.
func Open(path string) (*Book, error) {
	b := &Book{path: path}
	if err := b.open(); err != nil {
		return nil, b.named(err)
	}
	return b, nil
}

func (b *Book) open() (err error) {
	if b.path == "" {
		b.file, err = newReader(strings.NewReader(embedded), int64(len(embedded)))
		return err
	}
	f, err := os.Open(b.path)
	if err != nil {
		return err
	}
	file, err := openFile(f)
	if err != nil {
		_ = f.Close() // only read
		return err
	}
	b.file = file
	return nil
}

func openFile(f *os.File) (*reader, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	file, err := newReader(f, info.Size())
	if err == nil && info.Size() <= checkedAtOpen {
		err = file.check()
	}
	return file, err
}

// Close releases the file.
func (b *Book) Close() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.close()
}

func (b *Book) close() error {
	if closer, ok := b.file.source.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// String returns "book" and the file's path, or "the embedded book".
func (b *Book) String() string {
	if b.path == "" {
		return "the embedded book"
	}
	return "book " + b.path
}

// Rules returns the game that the book is for.
func (b *Book) Rules() board.Rules {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.file.rules
}

// Len returns the number of positions.
func (b *Book) Len() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.file.count
}

// Check reads the whole book and reports any damage.
func (b *Book) Check() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.named(b.file.check())
}

// Moves returns the book's moves in p, best first: none outside the book.
//
// A file refuses a position of another game with ErrOtherGame, while the
// embedded book, which nobody asked for by name, just has no moves for it.
// Once a book has been found damaged, every call fails.
func (b *Book) Moves(p board.Position) ([]Move, error) {
	moves, _, err := b.lookUp(p)
	return moves, err
}

// lookUp returns the moves in p and its stored value.
func (b *Book) lookUp(p board.Position) ([]Move, value, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := sameGame(b.file.rules, p.Rules()); err != nil {
		if b.path == "" {
			return nil, 0, nil
		}
		return nil, 0, b.named(err)
	}
	moves, v := listMoves(b.file, p)
	if b.file.err != nil {
		return nil, 0, b.named(b.file.err)
	}
	return moves, v, nil
}

// named puts the book's name before an error.
func (b *Book) named(err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := err.(*os.PathError); ok { //nolint:errorlint // only a bare one repeats the name
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", b, err)
}

// ErrOtherGame is wrapped by the error for using a book with other rules than its own.
var ErrOtherGame = errors.New("made for another game")

func sameGame(book, wanted board.Rules) error {
	if book != wanted {
		return fmt.Errorf("%w: %s, not %s", ErrOtherGame, book, wanted)
	}
	return nil
}
