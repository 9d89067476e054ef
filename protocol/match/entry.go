package match

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"outflank/protocol/record"
)

const (
	journalVersion = 1
	// entryPrefix begins every line of a journal.
	entryPrefix = `{"journal":`
)

var errNotJournal = errors.New("this is not a line of a match journal")

// Entry is a finished game: one line of the journal.
type Entry struct {
	Version int `json:"journal"`
	record.JSONGame
	// Fault says what the loser of a forfeit did, and LastOutput what it wrote before a crash.
	Fault      string `json:"fault,omitempty"`
	LastOutput string `json:"last_output,omitempty"`
	// OpeningMoves is how many of the moves were not the engines' own.
	OpeningMoves int `json:"opening_moves"`
	// The moves that Black and White chose, and their time on the clock and on the processor.
	EngineMoves [2]int     `json:"engine_moves"`
	WallSeconds [2]float64 `json:"wall_seconds"`
	CPUSeconds  [2]float64 `json:"cpu_seconds"`
	// Pair and Game count from 1. The first engine is Black in the odd games.
	Pair  int    `json:"pair"`
	Game  int    `json:"game"`
	Seed  uint64 `json:"seed"`
	Match string `json:"match"`
}

// Loser returns the name of the engine that lost, if the game is no draw.
func (e *Entry) Loser() string {
	if *e.Result > 0 {
		return e.White
	}
	return e.Black
}

func parseEntry(line []byte) (entry Entry, err error) {
	err = json.Unmarshal(line, &entry)
	switch {
	case entry.Version > journalVersion:
		return entry, fmt.Errorf("the journal has format version %d, and this program reads %d", entry.Version, journalVersion)
	case err != nil || entry.Version < 1 || entry.Match == "" || entry.Game < 1 || entry.Result == nil || entry.Reason == "":
		return entry, errNotJournal
	}
	return entry, nil
}

// isTorn reports whether a file's unended last line is what a kill left of an entry.
func isTorn(line []byte) bool {
	return bytes.HasPrefix([]byte(entryPrefix), line[:min(len(line), len(entryPrefix))]) && !json.Valid(line)
}

// ReadJournal adds a journal's games to the tally. It returns the length of a
// last line that was cut off while being written, which it leaves out.
func (t *Tally) ReadJournal(in io.Reader, name string) (torn int, err error) {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, record.MaxLine)
	unended := false
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		advance, line, err := bufio.ScanLines(data, atEOF)
		unended = advance == len(line)
		return advance, line, err
	})
	number := 1
	for ; lines.Scan(); number++ {
		if unended && isTorn(lines.Bytes()) {
			return len(lines.Bytes()), nil
		}
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\uFEFF")))
		if len(line) == 0 {
			continue
		}
		entry, err := parseEntry(line)
		if err == nil {
			err = t.add(entry)
		}
		if err != nil {
			return 0, fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return 0, fmt.Errorf("%s:%d: %w", name, number, errNotJournal)
	}
	return 0, lines.Err()
}
