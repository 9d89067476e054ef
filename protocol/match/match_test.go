package match

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"outflank/engine/board"
	"outflank/protocol/match/client"
	"outflank/protocol/match/stats"
	"outflank/protocol/record"
)

func sampleEntry(game, result int, reason string) Entry {
	entry := Entry{Version: journalVersion, Game: game, Match: "sample", Seed: 5, CPUSeconds: [2]float64{1, 2}}
	entry.Black, entry.White, entry.Result, entry.Reason = "first", "second", &result, reason
	if game%2 == 0 {
		entry.Black, entry.White = entry.White, entry.Black
	}
	return entry
}

func sampleJournal(games int) (text []byte) {
	for game := range games {
		line, _ := json.Marshal(sampleEntry(game+1, 2, ReasonFinished))
		text = append(append(text, line...), '\n')
	}
	return text
}

func TestTally(t *testing.T) {
	var tally Tally
	for _, entry := range []Entry{
		sampleEntry(4, 64, ReasonTime), sampleEntry(1, 10, ReasonFinished), sampleEntry(2, -20, ReasonFinished),
		sampleEntry(1, 10, ReasonFinished), sampleEntry(3, 0, ReasonFinished), sampleEntry(7, 64, ReasonCrash),
	} {
		if err := tally.add(entry); err != nil {
			t.Fatal(err)
		}
	}
	got := tally.Summary(nil)
	want := Summary{
		Games: 5, Wins: 3, Draws: 1, Losses: 1, Score: new(0.7), Elo: new(147.1907), EloError: got.EloError, MeanMargin: new(10.0),
		Pentanomial: stats.Pentanomial{1: 1, 4: 1}, Seed: 5,
		Engines: [2]Usage{
			{Name: "first", CPUSeconds: 7, Faults: map[string]int{"time": 1}},
			{Name: "second", CPUSeconds: 8, Faults: map[string]int{"crash": 1}},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestJournalCutAnywhereIsMended(t *testing.T) {
	path, whole := filepath.Join(t.TempDir(), "journal"), sampleJournal(3)
	for cut := range len(sampleJournal(2)) + 1 {
		var tally Tally
		if err := os.WriteFile(path, whole[:cut], 0o666); err != nil {
			t.Fatal(err)
		}
		j, err := openJournal(path, &tally)
		for game := tally.Summary(nil).Games + 1; err == nil && game <= 3; game++ {
			err = j.append(sampleEntry(game, 2, ReasonFinished))
		}
		if err != nil {
			t.Fatalf("cut at %d: %v", cut, err)
		}
		_, _ = j.file.Close(), j.lock.Close() // as a kill would, without waiting for the disk
		if got, _ := os.ReadFile(path); !bytes.Equal(got, whole) {
			t.Fatalf("cut at %d:\n%s", cut, got)
		}
	}
}

func TestOtherFilesAreNoJournals(t *testing.T) {
	for _, text := range []string{"notes", `{"start":"`, `{"moves":["f5"]}`, `{"journal":2}`, "{\"journal\":1,\n" + string(sampleJournal(1))} {
		if _, err := new(Tally).ReadJournal(bytes.NewBufferString(text), "file"); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func FuzzReadJournal(f *testing.F) {
	f.Add(sampleJournal(2))
	f.Fuzz(func(t *testing.T, text []byte) {
		var tally Tally
		torn, _ := tally.ReadJournal(bytes.NewReader(text), "file")
		s := tally.Summary(&stats.SPRT{Elo1: 10})
		if torn > len(text) || s.Wins+s.Draws+s.Losses != s.Games || 2*s.Pentanomial.Pairs() > s.Games {
			t.Errorf("%d bytes torn, and %+v", torn, s)
		}
	})
}

func TestDrawnOpenings(t *testing.T) {
	// There are only 14 openings of three moves, so they must grow longer.
	config := Config{Table: client.Table{Rules: board.Othello()}, OpeningPlies: 3, Seed: 9}
	all, shard := newDealer(config), newDealer(config)
	defer all.close()
	defer shard.close()
	seen := map[board.Position]bool{}
	for pair := range 40 {
		g, err := all.opening(t.Context(), pair)
		if err != nil {
			t.Fatal(err)
		}
		key, _ := g.Position().Canonical()
		if seen[key] || len(g.Moves()) < 3 {
			t.Errorf("pair %d has %v", pair, g.Moves())
		}
		seen[key] = true
		if pair%7 == 6 {
			if same, err := shard.opening(t.Context(), pair); err != nil || !slices.Equal(same.Moves(), g.Moves()) {
				t.Errorf("pair %d differs in a shard: %v", pair, err)
			}
		}
	}
}

func TestOpeningList(t *testing.T) {
	var list OpeningList
	for _, c := range []struct {
		text  string
		taken bool
	}{
		{"f5d6c3d3c4f4f6f3e6e7", true},
		{"e6f4e3f6g5d6e7f5c5", true}, // a whole game
		{"f5d6c3d3c4f4f6f3e6e7", true},
		{"8/8/8/3xx3/3xx3/8/8/8 x", false},
		{"10/10/10/10/4ox4/4xo4/10/10/10/10 x", false},
	} {
		r, err := record.Parse(c.text, record.Defaults{})
		if err != nil {
			t.Fatal(err)
		}
		if err := list.Add(r); (err == nil) != c.taken {
			t.Errorf("%s: %v", c.text, err)
		}
	}
	if len(list.Games) != 2 || len(list.Games[0].Moves()) != 10 || len(list.Games[1].Moves()) != DefaultOpeningPlies {
		t.Errorf("got %v", list.Games)
	}
}
