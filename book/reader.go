package book

import (
	"errors"
	"fmt"
	"io"
	"sort"

	"outflank/engine/board"
)

// reader finds entries in a file, reading only the blocks that it needs.
type reader struct {
	header
	source io.ReaderAt
	buffer []byte
	// err is the first damage met. After it nothing more is read.
	err error
}

func newReader(source io.ReaderAt, size int64) (*reader, error) {
	data := make([]byte, headerBytes)
	n, err := source.ReadAt(data, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	h, err := decodeHeader(data[:n])
	if err != nil {
		return nil, err
	}
	switch want := h.offset(h.blocks()); {
	case size < want:
		return nil, fmt.Errorf("%w: it has %d of its %d bytes", errCutOff, size, want)
	case size > want:
		return nil, fmt.Errorf("%w: %d bytes follow its end", errCorrupt, size-want)
	}
	return &reader{header: h, source: source, buffer: make([]byte, h.offset(1)-h.offset(0))}, nil
}

// block returns the bytes of a block, which hold until the next call, and its
// number of entries: 0 once there is an error.
func (r *reader) block(number int) (data []byte, entries int) {
	if r.err != nil {
		return nil, 0
	}
	offset := r.offset(number)
	data = r.buffer[:r.offset(number+1)-offset]
	switch n, err := r.source.ReadAt(data, offset); {
	case n < len(data):
		r.err = fmt.Errorf("reading byte %d: %w", offset+int64(n), err)
	case !sealed(data, offset):
		r.err = fmt.Errorf("%w: the block at byte %d fails its checksum", errCorrupt, offset)
	default:
		return data, len(data) / r.entryBytes()
	}
	return nil, 0
}

func (r *reader) check() error {
	for number := range r.blocks() {
		r.block(number)
	}
	return r.err
}

func (r *reader) find(key board.Board) (entry, bool) {
	next := sort.Search(r.blocks(), func(number int) bool {
		data, n := r.block(number)
		return n == 0 || compareKeys(r.entryAt(data, 0).key, key) > 0
	})
	if next == 0 {
		return entry{}, false
	}
	data, n := r.block(next - 1)
	i, found := sort.Find(n, func(i int) int { return compareKeys(key, r.entryAt(data, i).key) })
	if !found {
		return entry{}, false
	}
	e := r.entryAt(data, i)
	return e, r.accept(e, (next-1)*blockEntries+i)
}

// accept reports whether the ith entry is valid, and records the error if not.
func (r *reader) accept(e entry, i int) bool {
	if err := e.validate(r.rules); err != nil {
		r.err = fmt.Errorf("%w: position %d: %w", errCorrupt, i+1, err)
	}
	return r.err == nil
}

func (r *reader) all() ([]entry, error) {
	entries := make([]entry, 0, r.count)
	for number := range r.blocks() {
		data, n := r.block(number)
		for i := range n {
			e, before := r.entryAt(data, i), len(entries)
			if before > 0 && compareKeys(entries[before-1].key, e.key) >= 0 {
				return nil, fmt.Errorf("%w: position %d is out of order", errCorrupt, before+1)
			}
			if !r.accept(e, before) {
				break
			}
			entries = append(entries, e)
		}
	}
	return entries, r.err
}
