package eval

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

func embeddedFile(t testing.TB) []byte {
	n, err := Embedded(board.Othello())
	var file bytes.Buffer
	if err != nil || n.Write(&file) != nil {
		t.Fatal("the embedded weights cannot be written out: ", err)
	}
	return file.Bytes()
}

func TestEveryGameHasItsOwnWeights(t *testing.T) {
	for _, rules := range referee.Games() {
		if n, err := Embedded(rules); err != nil || n.Rules() != rules {
			t.Errorf("%s: %v", rules, err)
		}
	}
}

func TestWeightsSurviveFloatsAndFiles(t *testing.T) {
	want := embeddedFile(t)
	n, err := Read(bytes.NewReader(want))
	if err != nil {
		t.Fatal(err)
	}
	f := &Floats{Rows: make([][Lanes]float32, Rows), Heads: make([]FloatHead, 65)}
	n.Unquantise(f)
	if n, err = f.Quantise(); err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	if err := n.Write(&got); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("the file changed (error %v)", err)
	}
}

// version1File writes a narrow net as the manual describes that format.
func version1File(f *Floats) []byte {
	le := binary.LittleEndian
	data := append([]byte("OUTFLNKW"), 1, 0, byte(f.Rules.Size), byte(f.Rules.Variant))
	for _, word := range []uint16{32, 512, 1024, 2048} {
		data = le.AppendUint16(data, word)
	}
	data = append(le.AppendUint32(data, 246_044), make([]byte, 40)...)
	for _, h := range f.Heads {
		for _, bias := range h.Bias[:32] {
			data = le.AppendUint16(data, uint16(int16(bias*1024)-50*256))
		}
		for _, weight := range h.Weight[:32] {
			data = le.AppendUint16(data, uint16(int16(weight*2048)))
		}
		data = le.AppendUint32(data, uint32(int32(h.Offset*1024*2048)))
	}
	for _, row := range f.Rows[:246_044] {
		for _, x := range row[:32] {
			data = append(data, byte(x*512+128))
		}
	}
	return le.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func TestVersion1WeightsKeepTheirValues(t *testing.T) {
	floats := randomFloats(board.Othello(), NarrowLanes, NarrowRows)
	n, err := Read(bytes.NewReader(version1File(floats)))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		p := referee.RandomPosition(random, n.rules, random.IntN(60))
		if got, want := float64(n.Evaluate(p.Board()))/100, naiveValue(floats, p); math.Abs(got-want) > 0.35 {
			t.Fatalf("%s: got %.2f discs, want %.2f", p, got, want)
		}
	}
}

func TestBadWeightsAreRefusedByName(t *testing.T) {
	good := embeddedFile(t)
	with := func(at int, value byte) []byte { return slices.Replace(slices.Clone(good), at, at+1, value) }
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "cut off"}, {good[:20], "cut off"}, {good[:len(good)/2], "cut off"}, {good[:len(good)-1], "cut off"},
		{[]byte("XADE"), "not an Outflank weights file"},
		{with(8, 3), "format version 3"}, {with(10, 9), "corrupt"}, {with(12, 16), "corrupt"},
		{with(len(good)/2, ^good[len(good)/2]), "checksum"},
		{good, "for standard 8x8, not for anti 8x8"},
	} {
		path := filepath.Join(t.TempDir(), "net.weights")
		if err := os.WriteFile(path, test.data, 0o600); err != nil {
			t.Fatal(err)
		}
		source, err := Open(path)
		if err == nil {
			_, err = source(board.Rules{Size: board.Size8, Variant: board.Anti})
		}
		if err == nil || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want the file's name and %q", err, test.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(embeddedFile(f)[:200])
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := Read(bytes.NewReader(data)); err == nil && len(data) < NarrowRows*NarrowLanes {
			t.Error("a short file was accepted")
		}
	})
}
