package record_test

import (
	"bytes"
	"slices"
	"testing"

	"outflank/engine/board"
	"outflank/protocol/record"
)

// fuzzReader checks that reading ends, and that any game read can be written
// in every format and read again.
func fuzzReader(f *testing.F, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		results := 0
		for r, err := range record.NewReader(bytes.NewReader(data), "f", record.Auto, record.Defaults{}).All() {
			if results++; results > len(data) {
				t.Fatal("the reader does not advance")
			}
			if err != nil {
				continue
			}
			for _, format := range gameFormats {
				records, text, err := roundTrip(r, format)
				if err != nil || len(records) != 2 || summary(records[1]) != summary(r) {
					t.Fatalf("%s through %s: %d records, %v\n%s", summary(r), format, len(records), err, text)
				}
			}
		}
	})
}

func FuzzTranscript(f *testing.F) {
	fuzzReader(f, twoGames["csv"], twoGames["boards"], "1. d3 c3\n2. b3 b2\n3. f5 a3\n4. a1 c1\n5. - e3\n", "+f5-d6: -04 10")
}

func FuzzBoards(f *testing.F) {
	fuzzReader(f, initial+"; F5:+0; --:-127;", initial10, initial[:64]+"\nBlack\nprose\n", record.Diagram(board.Initial(board.Othello())))
}

func FuzzGGF(f *testing.F) {
	fuzzReader(f, twoGames["ggf"], "(;GM[Othello]PB[a]TI[1:00/2]TY[8a]KM[1]RE[+2:r]BO[8 "+blocked+"]B[PA]W[a1/2/3];)")
}

func FuzzSGF(f *testing.F) {
	fuzzReader(f, twoGames["sgf"], `(;GM[2]SZ[10]TM[9]RE[B+R]AB[ee:ff]AW[g6]PL[W]PB[\]];W[df]C[a]V[1]MT[2](;B[tt])(;B[]))`)
}

func FuzzPGN(f *testing.F) {
	fuzzReader(f, twoGames["pgn"], "[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n1... f6 {a [%score 1] [%emt 0:01]} (1... d6) $1 ;b\n3-2")
}

func FuzzJSON(f *testing.F) {
	fuzzReader(f, `{"start":"`+initial+`","moves":["f5"],"black":"a","result":2,"times":[1],"scores":[2],"comments":["c"]}`,
		`{"position":{"size":8,"moves":[{"m":"f5"}]},"players":[{"name":"a"}]}`)
}

func FuzzWTHOR(f *testing.F) {
	fuzzReader(f, string(slices.Concat(wthorHeader(2, 8), wthorGame(68, 56, 64), wthorGame(68, 34))))
}

func FuzzParseBoard(f *testing.F) {
	for _, seed := range []string{initial, initial10, "8/8/8/3ox3/3xo3/8/8/8 x"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := record.ParseBoard(text, board.Othello())
		if err != nil {
			return
		}
		if again, err := record.ParseBoard(record.FEN(p), board.Othello()); err != nil || again != p {
			t.Fatalf("%s became %s, %v", p, again, err)
		}
	})
}
