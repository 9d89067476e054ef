package record_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"outflank/protocol/record"
)

func padded(length int, data ...byte) []byte { return append(data, make([]byte, length-len(data))...) }

// wthorHeader is that of a file of games from 1977.
func wthorHeader(games, size byte) []byte {
	return []byte{20, 1, 2, 3, games, 0, 0, 0, 0, 0, 0xB9, 0x07, size, 0, 22, 0}
}

// wthorGame has tournament 0, players 1 and 9, and 41 discs for Black.
func wthorGame(length int, moves ...byte) []byte {
	return padded(length, append([]byte{0, 0, 1, 0, 9, 0, 41, 41}, moves...)...)
}

func TestWTHOR(t *testing.T) {
	f5d6 := wthorGame(68, 56, 64)
	for name, c := range map[string]struct {
		file []byte
		want []string
	}{
		"old header": {slices.Concat(wthorHeader(1, 0), f5d6), []string{"f5 d6"}},
		"pass":       {slices.Concat(wthorHeader(1, 8), wthorGame(68, 34, 33, 32, 22, 56, 31, 11, 13, 35)), []string{untilPass + " pass e3"}},
		"10x10":      {slices.Concat(wthorHeader(1, 10), wthorGame(104, 6*12+7)), []string{initial10 + " g6"}},
		"bad games": {
			slices.Concat(wthorHeader(3, 8), wthorGame(68, 11), wthorGame(68, 59), f5d6),
			[]string{"f:game 1: move 1: illegal move a1", "f:game 2: the byte 59", "f5 d6"},
		},
		"cut in a game":     {slices.Concat(wthorHeader(2, 8), f5d6, f5d6[:9]), []string{"f5 d6", "f:game 2: the file is cut off"}},
		"cut after a game":  {slices.Concat(wthorHeader(2, 8), f5d6), []string{"f5 d6", "f:game 2: the file is cut off"}},
		"cut in the header": {wthorHeader(1, 8)[:9], []string{"f: the file is cut off"}},
		"6x6":               {wthorHeader(1, 6), []string{"f: board size 6x6"}},
		"names":             {padded(36, 20, 1, 2, 3, 0, 0, 0, 0, 1), []string{"f: this WTHOR file holds names"}},
	} {
		if got := read(bytes.NewReader(c.file), record.Auto); !slices.EqualFunc(got, c.want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWTHORNames(t *testing.T) {
	dir := t.TempDir()
	header := padded(16, 20, 1, 2, 3, 0, 0, 0, 0, 2)
	for name, data := range map[string][]byte{
		"games.WTB": slices.Concat(wthorHeader(1, 8), wthorGame(68, 56)),
		"old.jou":   slices.Concat(header, padded(20, '?', '?', '?')),
		"WTH.JOU":   slices.Concat(header, padded(20, '?', '?', '?'), padded(20, []byte("Black player")...)),
		"wthor.trn": slices.Concat(header, padded(26, []byte("Open d'\xe9t\xe9")...)),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	reader, err := record.Open(filepath.Join(dir, "games.WTB"), record.Auto, record.Defaults{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = reader.Close() }()
	r, err := reader.Read()
	if err != nil {
		t.Fatal(err)
	}
	// Player 9 is newer than the name file.
	want := record.JSONGame{
		Start: initial, Moves: []string{"f5"}, Variant: "standard", Result: new(18),
		Black: "Black player", Event: "Open d'été", Date: "1977",
	}
	if diff := cmp.Diff(want, r.JSON()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
