package eval

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

func embeddedFile(t testing.TB) []byte {
	data, err := weightFiles.ReadFile("weights/standard-8x8.weights")
	if err != nil {
		t.Fatal(err)
	}
	return data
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

func TestBadWeightsAreRefusedByName(t *testing.T) {
	good := embeddedFile(t)
	with := func(at int, value byte) []byte { return slices.Replace(slices.Clone(good), at, at+1, value) }
	for _, test := range []struct {
		data []byte
		want string
	}{
		{nil, "cut off"}, {good[:20], "cut off"}, {good[:len(good)/2], "cut off"}, {good[:len(good)-1], "cut off"},
		{[]byte("XADE"), "not an Outflank weights file"},
		{with(8, 2), "format version 2"}, {with(10, 9), "corrupt"}, {with(12, 64), "corrupt"},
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
		if _, err := Read(bytes.NewReader(data)); err == nil && len(data) < Rows*Lanes {
			t.Error("a short file was accepted")
		}
	})
}
