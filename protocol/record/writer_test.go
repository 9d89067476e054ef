package record_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func TestWrittenText(t *testing.T) {
	r := parse(t, `{"moves":["f5","d6"],"black":"A]\"","white":"<B>","event":"Open","result":-4,"reason":"time",`+
		`"clocks":[{"main":90,"increment":0.1},{"main":90,"increment":0.1}],"times":[0,1.14],"scores":[null,2.5]}`)
	for format, want := range map[record.Format]string{
		record.Transcript: "f5d6\n",
		record.OBF:        initial + "\n" + afterF5 + "\n---------------------------OX------OXX-----O-------------------- X\n",
		record.GGF: `(;GM[Othello]PC[Open]PB[A%5D"]PW[<B>]RE[-4.000:t]TI[1:30/0.1]TY[8]` +
			"BO[8 ---------------------------O*------*O--------------------------- *]B[F5]W[D6/2.50/1.14];)\n",
		record.SGF: `(;FF[4]GM[2]CA[UTF-8]SZ[8]RU[standard]EV[Open]PB[A\]"]PW[<B>]TM[90]OT[0.1 fischer]RE[W+4]` +
			"AB[e4][d5]AW[d4][e5]PL[B];B[f5];W[d6]V[-2.50]MT[1.14])\n",
		record.JSON: `{"start":"` + initial + `","moves":["f5","d6"],"black":"A]\"","white":"<B>","variant":"standard",` +
			`"result":-4,"reason":"time","event":"Open","clocks":[{"main":90,"increment":0.1},{"main":90,"increment":0.1}],` +
			`"times":[0,1.14],"scores":[null,2.5]}` + "\n",
		record.PGN: `[Event "Open"]
[Site "?"]
[Date "????.??.??"]
[Black "A]\""]
[White "<B>"]
[Result "30-34"]
[Variant "standard"]
[TimeControl "90+0.1"]
[Termination "time forfeit"]

1. f5 d6 {[%score 2.50] [%emt 0:00:01.14]} 30-34

`,
	} {
		if got, err := write(r, format); err != nil || got != want {
			t.Errorf("%s: %v\n got %s\nwant %s", format, err, got, want)
		}
	}
	const problem = initial + "; F5:+0; D3:-2;\n"
	if got, err := write(parse(t, problem), record.OBF); err != nil || got != problem {
		t.Errorf("an OBF line became %q, %v", got, err)
	}
	if got := record.FEN(r.Game.Start()); got != "8/8/8/3ox3/3xo3/8/8/8 x" {
		t.Errorf("FEN = %s", got)
	}
}

func TestVariantIsNeverDropped(t *testing.T) {
	for _, format := range []record.Format{record.Transcript, record.OBF} {
		text, err := write(parse(t, "(;GM[Othello]TY[8a]B[f5];)"), format)
		if _, ok := errors.AsType[*record.Error](err); !ok || text != "" {
			t.Errorf("%s: wrote %q, %v", format, text, err)
		}
	}
}

// drawStart draws one of the four starts, or any discs at all.
func drawStart(t *rapid.T) board.Position {
	rules := board.Rules{
		Size:    rapid.SampledFrom([]board.Size{board.Size8, board.Size10}).Draw(t, "size"),
		Variant: rapid.SampledFrom([]board.Variant{board.Standard, board.Anti}).Draw(t, "variant"),
	}
	p := rapid.SampledFrom([]board.Start{board.StartStandard, board.StartFixed, board.StartSix}).Draw(t, "start").Position(rules, nil)
	if rapid.Bool().Draw(t, "set up") {
		cells := p.Size().Cells()
		for cell, color := range rapid.SliceOfN(rapid.IntRange(0, 2), cells, cells).Draw(t, "cells") {
			p = p.With(p.Size().Square(board.Cell(cell)), board.Vacant-board.Color(color))
		}
	}
	return p.WithSide(board.Color(rapid.IntRange(0, 1).Draw(t, "side")))
}

func drawRecord(t *rapid.T) *record.Record {
	pieces := []string{"a", "é", " ", "[", "]", `"`, `\`, "\n", "n", ";)", "(;GM[", "%5D", "%", "{", "}", "B[f5]", `"]`}
	name := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 6).Draw(t, "pieces"), "")
	})
	duration := rapid.Map(rapid.IntRange(0, 4_000_000), func(ms int) time.Duration { return time.Duration(ms) * time.Millisecond })
	clock := game.TimeControl{Main: duration.Draw(t, "main"), Increment: duration.Draw(t, "increment")}
	r := &record.Record{
		Game: game.New(drawStart(t)), TimeControls: [2]game.TimeControl{clock, clock},
		Black: name.Draw(t, "black"), White: name.Draw(t, "white"), Site: "at " + name.Draw(t, "site"), Date: name.Draw(t, "date"),
	}
	if rapid.Bool().Draw(t, "stated") {
		r.Stated = record.Result{Known: record.FullScore, Score: rapid.IntRange(-64, 64).Draw(t, "result")}
	}
	for left := 120 - rapid.IntRange(0, 120).Draw(t, "short"); left > 0 && !r.Game.Position().Over(); left-- {
		move := board.Pass
		if moves := r.Game.Position().Moves(); len(moves) > 0 {
			move = rapid.SampledFrom(moves).Draw(t, "move")
		}
		if err := r.Game.Play(move); err != nil {
			t.Fatal(err)
		}
		if rapid.Bool().Draw(t, "noted") {
			score := float64(rapid.IntRange(-6400, 6400).Draw(t, "score")) / 100
			r.Annotate(record.Note{Score: score, HasScore: true, Time: duration.Draw(t, "time")})
		}
	}
	return r
}

// roundTrip writes a record twice over, so that its end has to be found too.
func roundTrip(r *record.Record, format record.Format) (records []*record.Record, text string, _ error) {
	var out strings.Builder
	w, err := record.NewWriter(&out, format)
	if err != nil {
		return nil, "", err
	}
	var defaults record.Defaults
	if !format.HoldsVariant() {
		w.Assumed = r.Game.Start().Rules().Variant
		defaults.Rules.Variant = w.Assumed
	}
	err = errors.Join(w.Write(r), w.Write(r))
	for back, readErr := range record.NewReader(strings.NewReader(out.String()), "f", record.Auto, defaults).All() {
		records, err = append(records, back), errors.Join(err, readErr)
	}
	return records, out.String(), err
}

var gameFormats = []record.Format{record.Transcript, record.GGF, record.PGN, record.SGF, record.JSON}

func TestGamesSurviveEveryFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := drawRecord(t)
		for _, format := range gameFormats {
			records, text, err := roundTrip(r, format)
			if err != nil || len(records) != 2 {
				t.Fatalf("%s: %d records, %v\n%s", format, len(records), err, text)
			}
			diff := cmp.Diff(summary(r), summary(records[1]))
			if format != record.Transcript {
				diff = cmp.Diff(r.JSON(), records[1].JSON())
			}
			if diff != "" {
				t.Fatalf("%s (-want +got):\n%s\n%s", format, diff, text)
			}
		}
	})
}

func TestPositionsSurviveEverySpelling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawRecord(t).Game.Position()
		for _, text := range []string{p.String(), record.FEN(p), record.Diagram(p)} {
			if r, err := record.Parse(text, record.Defaults{Rules: p.Rules()}); err != nil || r.Game.Position() != p {
				t.Fatalf("%s\ngives %+v, %v", text, r, err)
			}
		}
	})
}
