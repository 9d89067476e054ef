package record_test

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func wholeGame(b *testing.B) *record.Record {
	b.Helper()
	g, rng := game.New(board.Initial(board.Othello())), rand.New(rand.NewPCG(1, 1))
	for !g.Position().Over() {
		moves := append(g.Position().Moves(), board.Pass)
		if err := g.Play(moves[rng.IntN(max(len(moves)-1, 1))]); err != nil {
			b.Fatal(err)
		}
	}
	return &record.Record{Game: g, Black: "Black player", White: "White player"}
}

func BenchmarkRead(b *testing.B) {
	bench := func(name, text string) {
		b.Run(name, func(b *testing.B) {
			file, records := strings.Repeat(text, 1000), 0
			for b.Loop() {
				for _, err := range record.NewReader(strings.NewReader(file), "f", record.Auto, record.Defaults{}).All() {
					if records++; err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(records)/b.Elapsed().Seconds(), "records/s")
		})
	}
	bench("obf", afterF5+"; D6:+0; F6:-2; F4:-10; E1:+12; H7:+6; A2:+6; A3:+4; B1:-4;\n")
	for _, format := range gameFormats {
		text, err := write(wholeGame(b), format)
		if err != nil {
			b.Fatal(err)
		}
		bench(format.String(), text)
	}
}

func BenchmarkWrite(b *testing.B) {
	r := wholeGame(b)
	for _, format := range gameFormats {
		b.Run(format.String(), func(b *testing.B) {
			w, err := record.NewWriter(io.Discard, format)
			for err == nil && b.Loop() {
				err = w.Write(r)
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
