package record_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"outflank/protocol/record"
)

// twoGames holds f5 d6 and then d3 c3 in each format.
var twoGames = map[string]string{
	"transcript": "f5d6\nd3c3\n",
	"csv":        "game_id,winner,moves\n1,1,f5d6\n2,-1,d3c3\n",
	"numbered":   "1. f5 d6\n1. d3 c3\n",
	"listed":     "1. f5d6\n2. d3c3\n",
	"boards":     initial + ";f5d6\n" + initial + " d3c3\n",
	"ggf":        "2 (;GM[Othello]TY[s8]B[f5]W[d6];) (;GM[Othello]TY[s8]\nB[d3]W[c3];)\n",
	"sgf":        "(;FF[4]GM[2]\n;B[f5]\n;W[d6])\n(;FF[4]GM[2];B[d3];W[c3])\n",
	"pgn":        "[Event \"a\"]\n[Result \"0-1\"]\n1. f5\nd6\n[Event \"b\"]\n\n1. d3 c3 *\n",
	"json":       `{"moves":["f5","d6"]}` + "\n" + `{"moves":["d3","c3"]}` + "\n",
	"mixed":      "[Event \"a\"]\n1. f5 d6\n" + `{"moves":["d3","c3"]}` + "\n",
}

func TestWaysOfSaving(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	lineEnds := func(end string) func(string) string {
		return func(text string) string { return strings.ReplaceAll(text, "\n", end) }
	}
	prefixed := func(prefix string) func(string) string { return func(text string) string { return prefix + text } }
	for way, save := range map[string]func(string) string{
		"CRLF": lineEnds("\r\n"), "CR": lineEnds("\r"), "blank lines": lineEnds("\n\n"), "indented": lineEnds(" \n\t"),
		"UTF-8 mark": prefixed("\uFEFF"), "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"title":   prefixed("WOC1998, Top10 games after f5\n--------\n(by Ann) [draft]\n********************\n\n"),
		"comment": prefixed("% f5\n# f5\n// f5\n"),
		"upper":   strings.ToUpper, "lower": strings.ToLower, "no last ending": strings.TrimSpace,
	} {
		for name, text := range twoGames {
			got := read(iotest.OneByteReader(strings.NewReader(save(text))), record.Auto)
			if diff := cmp.Diff([]string{"f5 d6", "d3 c3"}, got); diff != "" {
				t.Errorf("%s, %s (-want +got):\n%s", name, way, diff)
			}
		}
	}
}

func TestBadRecordGetsOneMessage(t *testing.T) {
	for bad, want := range map[string]string{
		"oops\n":                                `f:2: "oops" is not a board`,
		"f5\x00\x00\n":                          "f:2: the data is binary",
		"1. f5 a1\n2. c3 d3\n3. c4\n":           "f:2: move 2: illegal move a1",
		initial[:64] + "\n":                     "f:2: the board has no side",
		"[Event \"a\"]\n1. f5 zz\n2. c3 d3 *\n": `f:2: "zz" is not a move`,
		"[FEN \"8/8\"]\n\n1. f5 d6\n":           "f:2: ",
		"[Event \"a\"]\n1. f5 {no end\n":        "f:2: the record is cut off",
		"(;GM[Othello]PB[an\n":                  "f:2: the record is cut off",
		"(;GM[Othello]B[f5]":                    "f:2: the record is cut off",
		"(;GM[2]\n;B[f5]?\n;W[d6])\n":           "f:2: unexpected",
		`{"moves":["f5` + "\n":                  "f:2: the record is cut off",
		"1 --------\n2 -------\n3 --------\n":   "f:2: ",
	} {
		next := "(;GM[Othello]B[d3];)\n"
		got := readText("f5\n" + bad + next)
		if len(got) != 3 || got[0] != "f5" || !strings.HasPrefix(got[1], want) || got[2] != "d3" {
			t.Errorf("%q gives %q, want %q between two games", bad, got, want)
		}
	}
}

func TestWrongFirstLineIsNoTitle(t *testing.T) {
	for _, line := range []string{"f5x9", "z9 d6", "xf5d6", "try f5 d6", initial[3:], "XO X", "8/8/8/8 x"} {
		if got := readText(line + "\nd3\n"); len(got) != 2 || !strings.HasPrefix(got[0], "f:1: ") {
			t.Errorf("%q gives %q, want an error and a game", line, got)
		}
	}
}

func TestCutOffFilesSaySo(t *testing.T) {
	for _, format := range []record.Format{record.GGF, record.SGF, record.PGN, record.JSON} {
		text, err := write(parse(t, wipeOut), format)
		if err != nil {
			t.Fatal(err)
		}
		// PGN's closing result is optional.
		text = strings.TrimSuffix(strings.TrimSpace(text), " 64-0")
		for end := 2; end < len(text); end++ {
			if got := readText(text[:end]); len(got) != 1 || !strings.Contains(got[0], "cut off") {
				t.Errorf("%q gives %q", text[:end], got)
			}
		}
	}
}

func TestSources(t *testing.T) {
	text := "Title\n\nf5\nz9\r\n(;GM[Othello]\n;)(;GM[Othello];)\n" + record.Diagram(parse(t, "").Game.Position())
	var got []record.Source
	for r, err := range record.NewReader(strings.NewReader(text), "f", record.Auto, record.Defaults{}).All() {
		if bad, ok := errors.AsType[*record.Error](err); ok {
			got = append(got, bad.Source)
		} else {
			got = append(got, r.Source)
		}
	}
	want := []record.Source{{"f", 3, 1}, {"f", 4, 2}, {"f", 5, 3}, {"f", 6, 4}, {"f", 7, 5}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestForcedFormat(t *testing.T) {
	for _, c := range []struct {
		format     record.Format
		text, want string
	}{
		{record.SGF, "(;GM[1];B[fe])", "f5"},
		{record.PGN, "1. f5", "f5"},
		{record.Transcript, initial + ";f5", "f5"},
		{record.OBF, "f5", "f:1: expected obf, but the record is transcript"},
		{record.GGF, "(;GM[2])", "f:1: expected ggf, but the record is sgf"},
		{record.WTHOR, initial, "f: the file does not begin with a WTHOR header"},
	} {
		if got := read(strings.NewReader(c.text+"\n"), c.format); len(got) != 1 || got[0] != c.want {
			t.Errorf("%q as %s gives %q, want %q", c.text, c.format, got, c.want)
		}
	}
}

// The clock in a bubble moves only when everything in it is blocked.
func TestPipeIsAnsweredWithoutMoreInput(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, feed := io.Pipe()
		defer func() { _ = feed.Close() }()
		reader := record.NewReader(in, "f", record.Auto, record.Defaults{})
		answer := func(text string, within time.Duration) error {
			go func() { _, _ = io.WriteString(feed, text) }()
			began := time.Now()
			_, err := reader.Read()
			if waited := time.Since(began); waited > within {
				t.Errorf("%q: waited %v", text, waited)
			}
			return err
		}
		for _, text := range []string{
			"f5\n", "f5\r\n", initial + "\n", initial + "; F5:+0;\n", "1. F5 f4 2. F3 g4\n", "(;GM[Othello]B[f5];)\n",
			"(;GM[2];B[f5])\n", `{"moves":[]}` + "\n", "[Event \"a\"]\n1. f5 *\n", initial[:64] + "\nBlack\n",
			record.Diagram(parse(t, "f5").Game.Position()) + "\n",
		} {
			if err := answer(text, time.Millisecond); err != nil {
				t.Errorf("%q: %v", text, err)
			}
		}
		wantError(t, "a board alone", answer(initial[:64]+"\n", time.Second), "no side")
		if err := answer("f5\n", 0); err != nil {
			t.Error(err)
		}
	})
}

func TestLimits(t *testing.T) {
	const good = "(;GM[Othello]B[f5];)\n"
	deep := record.MaxNesting + 1
	for name, c := range map[string]struct{ text, want string }{
		"line":          {strings.Repeat("f5", record.MaxLine), "f:1: the line is longer than 4 MB"},
		"record":        {"(;GM[2]C[" + strings.Repeat(strings.Repeat("a", 99)+"\n", record.MaxRecord/90), "f:1: the record is longer than 4 MB"},
		"(":             {strings.Repeat("(", 2_000_000), "f:1: brackets are nested more than 1000 deep"},
		"[":             {strings.Repeat("[", 2_000_000), "f:1: brackets are nested"},
		"SGF":           {"(;GM[2]" + strings.Repeat("(;\n", deep) + strings.Repeat(")", deep+1), "f:1: brackets are nested"},
		"PGN":           {"[Event \"a\"]\n1. f5 " + strings.Repeat("(", deep), "f:1: brackets are nested"},
		"JSON":          {`{"moves":` + strings.Repeat("[", 2_000_000), "f:1: bad JSON"},
		"many comments": {"f5" + strings.Repeat("{a}", 500_000), "f5"},
	} {
		if got := readText(c.text + "\n" + good); len(got) != 2 || !strings.HasPrefix(got[0], c.want) || got[1] != "f5" {
			t.Errorf("%s: got %d results, %.100q", name, len(got), got[:min(len(got), 3)])
		}
	}
}

func TestRandomBytesAreRefusedAtOnce(t *testing.T) {
	for seed := range byte(200) {
		noise := make([]byte, 1<<14)
		_, _ = rand.NewChaCha8([32]byte{seed}).Read(noise)
		got := read(bytes.NewReader(noise), record.Auto)
		if len(got) == 0 || len(got) > 3 || !strings.HasPrefix(got[0], "f:") {
			t.Errorf("seed %d: %d results: %q", seed, len(got), got[:min(len(got), 3)])
		}
	}
}

func TestReadFailure(t *testing.T) {
	in := io.MultiReader(strings.NewReader("f5d6\nf5"), iotest.ErrReader(errors.New("disk fault")))
	if diff := cmp.Diff([]string{"f5 d6", "f: disk fault"}, read(in, record.Auto)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
