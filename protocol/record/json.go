package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"outflank/engine/board"
	"outflank/engine/game"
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
	// Winner is "black" or "white" if the record names one but gives no score.
	Winner string `json:"winner,omitempty"`
	Reason string `json:"reason,omitempty"`
	Event  string `json:"event,omitempty"`
	Site   string `json:"site,omitempty"`
	Date   string `json:"date,omitempty"`
	// Clocks holds Black's time control, then White's.
	Clocks [2]JSONClock `json:"clocks,omitzero"`
	// These run parallel to Moves.
	Times    []float64  `json:"times,omitempty"`  // seconds
	Scores   []*float64 `json:"scores,omitempty"` // discs, for the mover
	Comments []string   `json:"comments,omitempty"`
}

// JSONClock is a time control in seconds.
type JSONClock struct {
	Main      float64 `json:"main"`
	Increment float64 `json:"increment"`
}

// JSON returns the record in the form that is written as JSON.
func (r *Record) JSON() JSONGame {
	moves, outcome := r.Game.Moves(), r.Outcome()
	g := JSONGame{
		Start: r.Game.Start().String(), Moves: make([]string, len(moves)),
		Black: r.Black, White: r.White, Variant: r.Game.Start().Rules().Variant.String(),
		Reason: outcome.Reason, Event: r.Event, Site: r.Site, Date: r.Date,
	}
	switch outcome.Known {
	case FullScore:
		g.Result = new(outcome.Score)
	case WinnerOnly:
		g.Winner = outcome.winner().String()
	}
	for side, tc := range r.TimeControls {
		g.Clocks[side] = JSONClock{toSeconds(tc.Main), toSeconds(tc.Increment)}
	}
	var scores []float64
	for i, move := range moves {
		g.Moves[i] = move.String()
		note := r.Note(i)
		if note.Time > 0 {
			setParallel(&g.Times, len(moves), i, toSeconds(note.Time))
		}
		if note.HasScore {
			setParallel(&scores, len(moves), i, note.Score)
			setParallel(&g.Scores, len(moves), i, &scores[i])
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
	for side, clock := range g.Clocks {
		r.TimeControls[side] = game.TimeControl{Main: fromSeconds(clock.Main), Increment: fromSeconds(clock.Increment)}
	}
	switch {
	case g.Result != nil:
		r.Stated = scoreResult(float64(*g.Result), start.Size())
	case g.Winner == board.Black.String():
		r.Stated = winnerResult(1)
	case g.Winner == board.White.String():
		r.Stated = winnerResult(-1)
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

// anyJSON adds the fields of other JSON that holds a game or a position.
type anyJSON struct {
	JSONGame
	// Position is a board in the output of solve, and a questGame in Othello Quest's.
	Position json.RawMessage
	Players  json.RawMessage
}

type questGame struct {
	Size     int
	StartPos string
	Moves    []struct{ M string }
}

func startsJSON(line string) bool {
	rest, ok := strings.CutPrefix(line, "{")
	rest = skipSpace(rest)
	return ok && (rest == "" || rest[0] == '"' || rest[0] == '}')
}

// readJSON reads an object on one line, or indented as jq prints it.
func readJSON(lines *lines, line string, defaults Defaults) (*Record, error) {
	text := []byte(line)
	for indented := line == "{"; indented && !strings.HasPrefix(line, "}"); {
		var err error
		if line, err = lines.next(); err != nil {
			return nil, cutOff(err, missingBrace)
		}
		text = append(text, line...)
	}
	var object anyJSON
	err := json.Unmarshal(text, &object)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && int(syntax.Offset) == len(text) && !strings.HasSuffix(line, "}") {
		return nil, cutOff(io.EOF, missingBrace)
	}
	// A row of solve --top has "moves" of another kind.
	if object.Start == "" && object.Position != nil {
		object.JSONGame, err = object.foreignGame()
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := strings.TrimPrefix(mismatch.Field, "JSONGame.")
		return nil, fmt.Errorf("the JSON field %q cannot be of type %s", field, mismatch.Value)
	}
	if err != nil {
		return nil, fmt.Errorf("bad JSON: %w", err)
	}
	return object.Record(defaults)
}

const missingBrace = `it has no closing "}"`

func (object *anyJSON) foreignGame() (g JSONGame, err error) {
	if json.Unmarshal(object.Position, &g.Start) == nil {
		g.Variant = object.Variant
		return g, nil
	}
	quest := questGame{Size: int(board.Size8)}
	if err = json.Unmarshal(object.Position, &quest); err != nil {
		return g, err
	}
	size, err := board.SizeOf(quest.Size)
	if err != nil {
		return g, err
	}
	g.Start = cmp.Or(quest.StartPos, board.Initial(board.Rules{Size: size}).String())
	for _, move := range quest.Moves {
		if move.M != "" && move.M != "-" { // a resignation, and a pass
			g.Moves = append(g.Moves, move.M)
		}
	}
	var players [2]struct{ Name string }
	if json.Unmarshal(object.Players, &players) == nil {
		g.Black, g.White = players[board.Black].Name, players[board.White].Name
	}
	return g, nil
}
