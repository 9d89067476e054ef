package record

import (
	"encoding/json"
	"errors"
	"fmt"

	"outflank/engine/board"
)

// JSONGame is a game as one line of JSON. It has no marshalling methods, so a
// struct that embeds it can add fields; a Reader ignores them.
type JSONGame struct {
	Start   string   `json:"start"`
	Moves   []string `json:"moves"` // passes included
	Black   string   `json:"black"`
	White   string   `json:"white"`
	Variant string   `json:"variant"`
	Result  *int     `json:"result"` // Black's score
	Reason  string   `json:"reason,omitempty"`
	Event   string   `json:"event,omitempty"`
	Site    string   `json:"site,omitempty"`
	Date    string   `json:"date,omitempty"`
	// These run parallel to Moves.
	Times    []float64  `json:"times,omitempty"`  // seconds
	Scores   []*float64 `json:"scores,omitempty"` // discs, for the mover
	Comments []string   `json:"comments,omitempty"`
}

// JSON returns the record in the form that is written as JSON.
func (r *Record) JSON() JSONGame {
	moves, outcome := r.Game.Moves(), r.Outcome()
	g := JSONGame{
		Start: r.Game.Start().String(), Moves: make([]string, len(moves)),
		Black: r.Black, White: r.White, Variant: r.Game.Start().Rules().Variant.String(),
		Reason: outcome.Reason, Event: r.Event, Site: r.Site, Date: r.Date,
	}
	if outcome.Known == FullScore {
		g.Result = new(outcome.Score)
	}
	for i, move := range moves {
		g.Moves[i] = move.String()
		note := r.Note(i)
		if note.Time > 0 {
			setParallel(&g.Times, len(moves), i, toSeconds(note.Time))
		}
		if note.HasScore {
			setParallel(&g.Scores, len(moves), i, new(note.Score))
		}
		if note.Comment != "" {
			setParallel(&g.Comments, len(moves), i, note.Comment)
		}
	}
	return g
}

// setParallel sets one element of an array that exists only once it has one.
func setParallel[T any](array *[]T, length, i int, value T) {
	if *array == nil {
		*array = make([]T, length)
	}
	(*array)[i] = value
}

// Record replays the game.
func (g *JSONGame) Record(defaults Defaults) (r *Record, err error) {
	if g.Start == "" && g.Moves == nil {
		return nil, errors.New(`the JSON object has neither "start" nor "moves"`)
	}
	start := defaults.complete().Start
	if g.Variant != "" {
		variant, err := board.ParseVariant(g.Variant)
		if err != nil {
			return nil, err
		}
		start = start.WithVariant(variant)
	}
	if g.Start != "" {
		if start, err = ParseBoard(g.Start, start.Rules()); err != nil {
			return nil, err
		}
	}
	r = newRecord(start)
	r.Black, r.White, r.Event, r.Site, r.Date = g.Black, g.White, g.Event, g.Site, g.Date
	if g.Result != nil {
		r.Stated = scoreResult(float64(*g.Result), start.Size())
	}
	r.Stated.Reason = g.Reason
	for i, text := range g.Moves {
		move, err := ParseMove(text)
		if err == nil {
			err = r.play(anySide, move, g.note(i))
		}
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (g *JSONGame) note(i int) (note Note) {
	if i < len(g.Times) {
		note.Time = fromSeconds(g.Times[i])
	}
	if i < len(g.Scores) && g.Scores[i] != nil {
		note.Score, note.HasScore = *g.Scores[i], true
	}
	if i < len(g.Comments) {
		note.Comment = g.Comments[i]
	}
	return note
}

func parseJSON(line string, defaults Defaults) (*Record, error) {
	var g JSONGame
	if err := json.Unmarshal([]byte(line), &g); err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	return g.Record(defaults)
}
