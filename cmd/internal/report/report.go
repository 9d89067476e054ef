// Package report shows the review of a game: as a table and graph for a
// terminal, as JSON, as a web page, and as scores in the game's record.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"outflank/book"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/review"
	"outflank/protocol/record"
)

// Game is a record with its review.
type Game struct {
	// Number is the game's place in the input, from 1.
	Number int
	Record *record.Record
	Review review.Review
	// Err says why there is no Review.
	Err error
}

// Opening returns the opening's name, or "".
func (g Game) Opening() string { return book.GameName(g.Record.Game) }

// Player is one side of a Game.
type Player struct {
	Side board.Color
	// Name is the side's colour if the record has none.
	Name string
	review.Summary
}

// Players returns Black and White.
func (g Game) Players() [2]Player {
	return [2]Player{
		{board.Black, cmp.Or(g.Record.Black, "Black"), g.Review.Summary(board.Black)},
		{board.White, cmp.Or(g.Record.White, "White"), g.Review.Summary(board.White)},
	}
}

// Title names the game and its players.
func (g Game) Title() string {
	players := g.Players()
	return fmt.Sprintf("Game %d: %s vs %s", g.Number, players[board.Black].Name, players[board.White].Name)
}

// Facts lists the result and whatever else is known of the game.
func (g Game) Facts() string {
	facts := []string{resultText(g.Record.Outcome())}
	if rules := g.Record.Game.Start().Rules(); rules != board.Othello() {
		facts = append(facts, rules.String())
	}
	if opening := g.Opening(); opening != "" {
		facts = append(facts, "opening: "+opening)
	}
	facts = append(facts, g.Record.Event, g.Record.Date)
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

func resultText(result record.Result) string {
	winner, margin := "Black", result.Score
	if margin < 0 {
		winner, margin = "White", -margin
	}
	switch {
	case result.Known == record.NoResult:
		return "Unfinished"
	case margin == 0:
		return "Drawn"
	case result.Reason != "":
		return fmt.Sprintf("%s won (%s)", winner, result.Reason)
	case result.Known == record.WinnerOnly:
		return winner + " won"
	}
	return fmt.Sprintf("%s won by %d", winner, margin)
}

// Annotated returns a copy of the record with each move's score, and a comment on each mistake.
func (g Game) Annotated() *record.Record {
	annotated := *g.Record
	annotated.Notes = make([]record.Note, len(g.Record.Game.Moves()))
	copy(annotated.Notes, g.Record.Notes)
	for _, move := range g.Review {
		note := &annotated.Notes[move.Index]
		note.Score, note.HasScore = move.Played.Score.Discs(), true
		if move.Grade() >= review.Mistake && note.Comment == "" {
			note.Comment = fmt.Sprintf("loses %s, best was %s", loss(move), move.Best.Move)
		}
	}
	return &annotated
}

// Score spells a score with its sign: whole if it is exact, else with two decimals.
func Score(score engine.Score, exact bool) string {
	if exact {
		return fmt.Sprintf("%+d", score/engine.Disc)
	}
	return fmt.Sprintf("%+.2f", score.Discs())
}

// Squares spells moves with spaces between them.
func Squares(moves []board.Square) string { return strings.Trim(fmt.Sprintf("%v", moves), "[]") }

// shownMoves is as much of a line as a reader follows.
const shownMoves = 8

// Line spells the beginning of a line.
func Line(line engine.Line) string { return Squares(line.PV[:min(len(line.PV), shownMoves)]) }

// loss spells what a move gave away, or is empty.
func loss(move review.Move) string {
	if move.Loss() == 0 {
		return ""
	}
	return Score(move.Loss(), move.Exact())[1:]
}

func mark(move review.Move) string {
	return [...]string{review.Mistake: "?", review.Blunder: "??"}[move.Grade()]
}

// blackScore is how Black stands after a move.
func blackScore(move review.Move) engine.Score { return move.ForBlack(move.Played.Score) }

// graphRange returns the score at the top of a graph. It stops short of the
// largest scores, which would flatten the part of the game that was close.
func graphRange(moves review.Review) engine.Score {
	top := 8 * engine.Disc
	for _, move := range moves {
		for top < 32*engine.Disc && max(blackScore(move), -blackScore(move)) > top {
			top *= 2
		}
	}
	return top
}
