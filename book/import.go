package book

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"outflank/engine/board"
)

// foreignFormat describes the book of another program: a header that ends with
// the number of positions, and then each position.
type foreignFormat struct {
	program     string
	magic       string // followed by a version byte
	version     byte
	headerBytes int
	read        func(*bufio.Reader) (foreignEntry, error)
}

// foreignEntry is a position as Edax and Egaroucid both keep it.
type foreignEntry struct {
	own, opp         uint64
	value, leafValue int // in discs
	leaf             uint8
	level            uint8
	// unvalued marks a position that was stored but never searched.
	unvalued bool
}

const (
	// foreignPass is the leaf of a side that must pass. Cells come before it,
	// and anything after it means that there is no leaf.
	foreignPass     = 64
	foreignMaxValue = 64
)

// Import reads a book of Edax (book.dat) or Egaroucid (.egbk3). Its values are
// kept as they are.
func Import(file io.Reader) (*Draft, error) {
	in := bufio.NewReaderSize(file, 1<<16)
	start, err := in.Peek(len(magic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, format := range []foreignFormat{
		{"Edax", "XADEKOOB", 4, 42, readEdax},
		{"Egaroucid", "DICUORAGE", 3, 14, readEgaroucid},
	} {
		if bytes.HasPrefix(start, []byte(format.magic)) {
			return format.readBook(in)
		}
	}
	if string(start) == magic {
		return nil, errors.New("already an Outflank book")
	}
	return nil, errors.New("not a book of Edax (book.dat) or Egaroucid (.egbk3)")
}

func (f foreignFormat) readBook(in *bufio.Reader) (*Draft, error) {
	head, err := take(in, f.headerBytes)
	if err != nil {
		return nil, fmt.Errorf("header: %w", err)
	}
	if version := head[len(f.magic)]; version != f.version {
		return nil, fmt.Errorf("version %d of %s's format is not supported, only version %d", version, f.program, f.version)
	}
	count := binary.LittleEndian.Uint32(head[f.headerBytes-4:])
	d := NewDraft(board.Othello())
	for i := range count {
		foreign, err := f.read(in)
		if err == nil {
			err = d.addForeign(foreign)
		}
		if err != nil {
			return nil, fmt.Errorf("position %d of %d: %w", i+1, count, err)
		}
	}
	if _, err := in.Peek(1); err == nil {
		return nil, fmt.Errorf("%w: more follows its %d positions", errCorrupt, count)
	} else if !errors.Is(err, io.EOF) {
		return nil, err
	}
	d.tidy()
	return d, nil
}

// take returns the next n bytes, which hold until the next read.
func take(in *bufio.Reader, n int) ([]byte, error) {
	data, err := in.Peek(n)
	if errors.Is(err, io.EOF) {
		return nil, errCutOff
	} else if err != nil {
		return nil, err
	}
	_, err = in.Discard(n)
	return data, err
}

func readEdax(in *bufio.Reader) (f foreignEntry, err error) {
	data, err := take(in, 40)
	if err != nil {
		return f, err
	}
	le := binary.LittleEndian
	f.own, f.opp, f.value, f.level = le.Uint64(data), le.Uint64(data[8:]), int(int16(le.Uint16(data[32:]))), data[39]
	f.unvalued = f.value == -127
	// The links only repeat the values of the positions that they lead to.
	linkBytes := 2 * int(data[38])
	if data, err = take(in, linkBytes+2); err != nil {
		return f, err
	}
	f.leafValue, f.leaf = int(int8(data[linkBytes])), data[linkBytes+1]
	return f, nil
}

func readEgaroucid(in *bufio.Reader) (f foreignEntry, err error) {
	data, err := take(in, 25)
	if err != nil {
		return f, err
	}
	le := binary.LittleEndian
	f.own, f.opp, f.value, f.level = le.Uint64(data), le.Uint64(data[8:]), int(int8(data[16])), uint8(max(int8(data[17]), 0))
	f.unvalued = !isForeignValue(f.value)
	f.leafValue, f.leaf = int(int8(data[22])), data[23]
	return f, nil
}

func isForeignValue(n int) bool { return -foreignMaxValue <= n && n <= foreignMaxValue }

func (d *Draft) addForeign(f foreignEntry) error {
	if f.unvalued {
		return nil
	}
	if !isForeignValue(f.value) {
		return fmt.Errorf("%w: its value is %d", errCorrupt, f.value)
	}
	p := board.NewPosition(d.rules, board.Board{Own: board.Bits{Lo: f.own}, Opp: board.Bits{Lo: f.opp}}, board.Black)
	leaf, leafValue := board.NoMove, value(0)
	if f.leaf < foreignPass && isForeignValue(f.leafValue) {
		leaf, leafValue = board.Size8.Square(board.Cell(f.leaf)), discs(f.leafValue)
	}
	at := pastPass(p)
	e := newEntry(at, discs(f.value).seenFrom(at, p), leafValue, leaf, f.level)
	if err := e.validate(d.rules); err != nil {
		return fmt.Errorf("%w: %w", errCorrupt, err)
	}
	d.entries = append(d.entries, e)
	return nil
}
