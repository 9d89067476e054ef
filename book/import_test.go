package book

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
)

// pack lays out fixed-size fields as the other programs do.
func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		data = must(binary.Append(data, binary.LittleEndian, field))
	}
	return data
}

// The start, the position after f5, and one in which the mover must pass.
var (
	startDiscs = [2]uint64{0x810000000, 0x1008000000}
	f5Discs    = [2]uint64{0x8000000, 0x3810000000}
	passDiscs  = [2]uint64{0x2, 0x1}
)

const d6 = 43

func edaxBook() []byte {
	position := func(sides [2]uint64, value int16, links int, moves ...int8) []byte {
		return pack(sides, [4]uint32{}, [3]int16{value, -64, 64}, uint8(links), uint8(21), moves)
	}
	return slices.Concat(pack([]byte("XADEKOOB\x04\x06"), [28]byte{}, int32(3)),
		position(f5Discs, 2, 0, 2, d6),
		position(passDiscs, -64, 0, -64, 64),
		position(startDiscs, -2, 1, -2, 37, -127, 65))
}

func egaroucidBook() []byte {
	position := func(sides [2]uint64, value, leafValue, leaf int8) []byte {
		return pack(sides, value, int8(21), uint32(1), leafValue, leaf, int8(21))
	}
	return slices.Concat(pack([]byte("DICUORAGE\x03"), int32(4)),
		position(startDiscs, -2, -126, 125),
		position(f5Discs, 2, 2, d6),
		position([2]uint64{passDiscs[1], passDiscs[0]}, 64, -126, 125),
		position([2]uint64{4, 8}, -126, -126, 125))
}

func TestImport(t *testing.T) {
	blocked := board.NewPosition(board.Othello(), board.Board{Own: board.Bits{Lo: passDiscs[0]}, Opp: board.Bits{Lo: passDiscs[1]}}, board.White)
	for _, data := range [][]byte{edaxBook(), egaroucidBook()} {
		b := saved(t, must(Import(bytes.NewReader(data))))
		for p, want := range map[board.Position][]Move{
			played(t, "").Position():     {{square("d3"), -200, 21}, {square("c4"), -200, 21}, {square("f5"), -200, 21}, {square("e6"), -200, 21}},
			played(t, "f5").Position():   {{square("d6"), 200, 21}},
			played(t, "c4").Position():   {{square("e3"), 200, 21}},
			played(t, "f5d6").Position(): nil,
			blocked:                      {{board.Pass, -6400, 21}},
		} {
			if got := must(b.Moves(p)); !slices.Equal(got, want) || b.Len() != 3 {
				t.Errorf("%.8s, %s: got %v of %d positions, want %v of 3", data, p, got, b.Len(), want)
			}
		}
	}
}

func TestImportRefuses(t *testing.T) {
	good := edaxBook()
	with := func(at int, b byte) []byte { return slices.Concat(good[:at], []byte{b}, good[at+1:]) }
	for cause, data := range map[string][]byte{
		"not a book of Edax":                        nil,
		"already an Outflank book":                  encoded(t, NewDraft(board.Othello())),
		"version 5 of Edax's":                       with(8, 5),
		"header: cut off":                           good[:20],
		"position 3 of 3: cut off":                  good[:len(good)-1],
		"more follows its 2 positions":              with(38, 2),
		"position 1 of 3: corrupt: both sides hold": with(42+3, 0x18),
		"position 1 of 3: corrupt: its value is 99": with(42+32, 99),
		"position 1 of 3: corrupt: illegal move":    with(42+41, 0),
	} {
		if _, err := Import(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func FuzzImport(f *testing.F) {
	f.Add(edaxBook())
	f.Add(egaroucidBook())
	f.Fuzz(func(t *testing.T, data []byte) {
		if d, err := Import(bytes.NewReader(data)); err == nil {
			check(t, d.Merge())
			check(t, readAll(encoded(t, d)))
		}
	})
}
