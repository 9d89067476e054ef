package book

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
)

func TestFilesKeepEverything(t *testing.T) {
	for i, rules := range allRules {
		d := grown(t, shallowBuild(rules, 2*blockEntries-1+i))
		b := saved(t, d)
		if got := must(Load(b.path)); got.rules != rules || !slices.Equal(got.entries, d.entries) {
			t.Errorf("%s: the loaded book differs", rules)
		}
		for _, want := range d.entries {
			if got, ok := b.file.find(want.key); !ok || got != want {
				t.Fatalf("%s: found %v, want %v", rules, got, want)
			}
		}
		other := board.Initial(allRules[(i+1)%len(allRules)])
		if _, err := b.Moves(other); !errors.Is(err, ErrOtherGame) || !strings.Contains(err.Error(), b.path) {
			t.Errorf("a book of %s asked about %s: %v", rules, other.Rules(), err)
		}
	}
}

func readAll(data []byte) error {
	r, err := newReader(bytes.NewReader(data), int64(len(data)))
	if err == nil {
		_, err = r.all()
	}
	return err
}

func TestAnyCutOrChangedByteIsRefused(t *testing.T) {
	data := encoded(t, grown(t, shallowBuild(board.Othello(), blockEntries+9)))
	for i := range data {
		if err := readAll(data[:i]); !errors.Is(err, errCutOff) {
			t.Fatalf("cut at byte %d: %v", i, err)
		}
		changed := slices.Clone(data)
		changed[i] ^= 1 << (i % 8)
		if readAll(changed) == nil {
			t.Fatalf("a change to byte %d went unseen", i)
		}
	}
}

func TestOpenNamesTheFileAndTheCause(t *testing.T) {
	d := grown(t, shallowBuild(board.Othello(), 3*blockEntries))
	good, h := encoded(t, d), header{d.rules, d.Len()}
	with := func(at int, b byte) []byte { return slices.Concat(good[:at], []byte{b}, good[at+1:]) }
	for _, test := range []struct {
		cause string
		data  []byte
	}{
		{"not an Outflank book", []byte("f5d6c3\n")},
		{"cut off", good[:len(good)-1]},
		{"1 bytes follow", append(slices.Clone(good), '\n')},
		{"version 2 is newer", with(12, 2)},
		{"header is damaged", with(15, 1)},
		{"checksum", with(len(good)-9, ^good[len(good)-9])},
		{"checksum", slices.Concat(good[:h.offset(1)], good[h.offset(2):], good[h.offset(1):h.offset(2)])},
	} {
		path := filepath.Join(t.TempDir(), "bad.book")
		check(t, os.WriteFile(path, test.data, 0o600))
		if _, err := Open(path); err == nil || !strings.Contains(err.Error(), test.cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("want the path and %q, got %v", test.cause, err)
		}
	}
}

// padded returns a real opening followed by made-up positions, n in all.
func padded(t testing.TB, n int) *Draft {
	d := grown(t, shallowBuild(board.Othello(), 100))
	d.entries = slices.Grow(d.entries, n)
	for own := uint64(1); d.Len() < n; own++ {
		d.entries = append(d.entries, entry{key: board.Board{Own: board.Bits{Lo: own}, Opp: board.Bits{Lo: ^own}}, leaf: board.NoMove})
	}
	return d
}

func TestHugeBookIsReadOnDemandAndFailsForGood(t *testing.T) {
	d := padded(t, checkedAtOpen/20)
	data, path := encoded(t, d), filepath.Join(t.TempDir(), "huge.book")
	data[len(data)-1]++
	check(t, os.WriteFile(path, data, 0o600))
	b := must(Open(path))
	defer func() { check(t, b.Close()) }()

	start := board.Initial(d.rules)
	if moves := must(b.Moves(start)); len(moves) != 4 {
		t.Errorf("moves at the start: %v", moves)
	}
	for _, p := range []board.Position{board.NewPosition(d.rules, board.Board{Own: board.Bits{Lo: 1<<64 - 1}}, board.Black), start} {
		if moves, err := b.Moves(p); moves != nil || !errors.Is(err, errCorrupt) {
			t.Errorf("%s: got %v and error %v", p, moves, err)
		}
	}
}

func TestSaveFollowsLinksAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, os.WriteFile(target, nil, 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	mode := must(os.Stat(target)).Mode()
	check(t, grown(t, shallowBuild(board.Othello(), 5)).Save(link))
	if must(Load(target)).Len() != 5 || must(os.Stat(target)).Mode() != mode {
		t.Error("the target was not replaced in kind")
	}
}

func BenchmarkOpenTenMillionAndLookUp(b *testing.B) {
	path, start := saved(b, padded(b, 10_000_000)).path, board.Initial(board.Othello())
	for b.Loop() {
		book := must(Open(path))
		must(book.Moves(start))
		check(b, book.Close())
	}
}

// FuzzFile reads its input as a file, and again as entries under valid checksums.
func FuzzFile(f *testing.F) {
	for i, rules := range allRules {
		data := encoded(f, grown(f, shallowBuild(rules, 6)))
		f.Add(data, uint8(i))
		f.Add(data[headerBytes:], uint8(i))
	}
	f.Fuzz(func(t *testing.T, data []byte, which uint8) {
		_ = readAll(data)

		h := header{rules: allRules[int(which)%len(allRules)]}
		d := NewDraft(h.rules)
		for i := range len(data) / h.entryBytes() {
			d.entries = append(d.entries, h.entryAt(data, i))
		}
		file := encoded(t, d)
		r := must(newReader(bytes.NewReader(file), int64(len(file))))
		moves, _ := listMoves(r, board.Initial(h.rules))
		for _, m := range moves {
			must(board.Initial(h.rules).Play(m.Square))
		}
		if readAll(file) == nil {
			d.backUp()
			check(t, readAll(encoded(t, d)))
		}
	})
}
