package book

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sort"

	"outflank/engine/board"
	"outflank/internal/atomicfile"
)

// Draft is a whole book in memory.
type Draft struct {
	rules   board.Rules
	entries []entry // in key order
}

// NewDraft returns an empty book for a game.
func NewDraft(rules board.Rules) *Draft { return &Draft{rules: rules} }

// Load reads a whole book file, or the embedded book if path is empty.
func Load(path string) (*Draft, error) {
	b, err := Open(path)
	if err != nil {
		return nil, err
	}
	entries, err := b.file.all()
	if err = errors.Join(err, b.Close()); err != nil {
		return nil, b.named(err)
	}
	return &Draft{b.file.rules, entries}, nil
}

// Rules returns the game that the book is for.
func (d *Draft) Rules() board.Rules { return d.rules }

// IsFor returns an error that wraps ErrOtherGame unless the book has these rules.
func (d *Draft) IsFor(rules board.Rules) error { return sameGame(d.rules, rules) }

// Len returns the number of positions.
func (d *Draft) Len() int { return len(d.entries) }

// locate returns the place that key has, or would have, among the entries.
func (d *Draft) locate(key board.Board) (int, bool) {
	return sort.Find(len(d.entries), func(i int) int { return compareKeys(key, d.entries[i].key) })
}

func (d *Draft) find(key board.Board) (entry, bool) {
	if i, ok := d.locate(key); ok {
		return d.entries[i], true
	}
	return entry{}, false
}

// Merge adds the positions of other books and backs the values up.
func (d *Draft) Merge(others ...*Draft) error {
	for _, other := range others {
		if err := other.IsFor(d.rules); err != nil {
			return err
		}
	}
	for _, other := range others {
		d.entries = append(d.entries, other.entries...)
	}
	d.tidy()
	d.backUp()
	return nil
}

// Trim drops the positions after so many plies, counted from four discs. The
// last ones that remain keep their best move, with its value, as their leaf.
func (d *Draft) Trim(plies int) {
	for i, e := range d.entries {
		p := e.position(d.rules)
		if ply(p) > plies {
			d.entries = d.entries[:i]
			return
		}
		if ply(p) < plies {
			continue
		}
		if moves, _ := listMoves(d, p); len(moves) > 0 {
			d.entries[i].leaf, d.entries[i].leafValue = moves[0].Square, value(moves[0].Score)
		}
	}
}

// tidy sorts the entries, and keeps the best informed one for each position.
func (d *Draft) tidy() {
	slices.SortFunc(d.entries, func(a, b entry) int {
		if order := compareKeys(a.key, b.key); order != 0 {
			return order
		}
		// At equal depth, the lower leaf was found after the higher was spent.
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), cmp.Compare(a.leafValue, b.leafValue),
			cmp.Compare(a.leaf, b.leaf), cmp.Compare(a.value, b.value))
	})
	d.entries = slices.CompactFunc(d.entries, func(a, b entry) bool { return a.key == b.key })
}

// rank is higher for an entry that has a leaf, and then for a deeper one.
func (e entry) rank() int {
	if e.leaf == board.NoMove {
		return int(e.depth)
	}
	return 1<<8 + int(e.depth)
}

// update takes in the results of new searches and backs the values up.
func (d *Draft) update(searched []entry) {
	var added []entry
	for _, e := range searched {
		if i, ok := d.locate(e.key); ok {
			d.entries[i] = e
		} else {
			added = append(added, e)
		}
	}
	d.entries = append(d.entries, added...)
	d.tidy()
	d.backUp()
}

// backUp gives each position the value of its best move, last position first.
func (d *Draft) backUp() {
	for i, e := range slices.Backward(d.entries) {
		if moves, _ := listMoves(d, e.position(d.rules)); len(moves) > 0 {
			d.entries[i].value = value(moves[0].Score)
		}
	}
}

// Save replaces the file at path atomically.
func (d *Draft) Save(path string) error { return atomicfile.Write(path, d.write) }

// write leaves errors to out.
func (d *Draft) write(out io.Writer) {
	h := header{d.rules, len(d.entries)}
	_, _ = out.Write(h.encode())
	var block []byte
	for number := range h.blocks() {
		block = block[:0]
		for _, e := range d.entries[number*blockEntries : min((number+1)*blockEntries, h.count)] {
			block = h.appendEntry(block, e)
		}
		block = seal(block, h.offset(number))
		_, _ = out.Write(block)
	}
}
