package record_test

import (
	"flag"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/protocol/record"
)

const (
	initial   = "---------------------------OX------XO--------------------------- X"
	afterF5   = "---------------------------OX------XXX-------------------------- O"
	initial10 = "--------------------------------------------OX--------XO-------------------------------------------- X"
	// Black must pass here, and White can take c1.
	blocked = "OX-------------------------------------------------------------- X"
	// After these moves Black must pass, and White can take e3.
	untilPass = "d3 c3 b3 b2 f5 a3 a1 c1"
	// Black takes every disc.
	wipeOut = "f5 d6 c5 f6 e7 f4 g5 e6 e3"
)

// TestMain seeds the property tests. -rapid.seed=0 draws new cases.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// read returns a summary of each record, or its error.
func read(in io.Reader, format record.Format) (results []string) {
	for r, err := range record.NewReader(in, "f", format, record.Defaults{}).All() {
		if err != nil {
			results = append(results, err.Error())
		} else {
			results = append(results, summary(r))
		}
	}
	return results
}

func readText(text string) []string { return read(strings.NewReader(text), record.Auto) }

// summary is a record's variant and start, if unusual, and its moves.
func summary(r *record.Record) string {
	var words []string
	start := r.Game.Start()
	if start.Rules().Variant == board.Anti {
		words = append(words, "anti")
	}
	if start.String() != initial || len(r.Game.Moves()) == 0 {
		words = append(words, start.String())
	}
	for _, move := range r.Game.Moves() {
		words = append(words, move.String())
	}
	return strings.Join(words, " ")
}

func parse(t testing.TB, text string) *record.Record {
	t.Helper()
	r, err := record.Parse(text, record.Defaults{})
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return r
}

func write(r *record.Record, format record.Format) (string, error) {
	var text strings.Builder
	w, err := record.NewWriter(&text, format)
	if err == nil {
		err = w.Write(r)
	}
	return text.String(), err
}

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("%.200q: error %v, want one with %q", input, err, want)
	}
}
