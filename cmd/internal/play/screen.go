package play

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"outflank/book"
	"outflank/engine/board"
	"outflank/protocol/record"
)

func (s *session) say(format string, args ...any) { fmt.Fprintf(s.out, format+"\n", args...) }

// subject picks the words for the person or for the engine.
func (s *session) subject(side board.Color, human, engine string) string {
	if side == s.Human {
		return human
	}
	return engine
}

func (s *session) greet() {
	rules := s.Game.Position().Rules()
	goal := [...]string{board.Standard: "most", board.Anti: "fewest"}[rules.Variant]
	s.say("You play %s against level %d, in %s: the %s discs win.", s.Human, s.Level, rules, goal)
	s.say(`Type a square marked with a dot, or "help".`)
}

func (s *session) prompt() {
	switch {
	case s.over():
		fmt.Fprint(s.out, "save FILE, undo or quit> ")
	case s.clocks[s.Human].Running:
		fmt.Fprintf(s.out, "Your move (%s)> ", clockText(s.timeLeft(s.Human)))
	default:
		fmt.Fprint(s.out, "Your move> ")
	}
}

// clockText rounds up, so that 0:00 means that the time is over.
func clockText(left time.Duration) string {
	seconds := (left + time.Second - 1) / time.Second
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// lastMove returns the cell of the disc placed last, if there is one.
func (s *session) lastMove() board.Bits {
	for _, move := range slices.Backward(s.Game.Moves()) {
		if move != board.Pass {
			return board.Bit(s.Game.Position().Size().Cell(move))
		}
	}
	return board.Bits{}
}

// showBoard draws the position with brackets around the marked discs, and the score beside it.
func (s *session) showBoard(marked board.Bits) {
	position := s.Game.Position()
	var legal board.Bits
	if position.Side() == s.Human && !s.over() {
		legal = position.Size().Moves(position.Board())
	}
	rows := s.paint.board(position, legal, marked)
	for side := range board.Vacant {
		rows[2+side] += fmt.Sprintf("   %s %3d  %s", s.paint.disc[side], position.Count(side), s.subject(side, "You     ", "Outflank"))
		if s.clocks[side].Running {
			rows[2+side] += "  " + clockText(s.timeLeft(side))
		}
	}
	rows[5] += "   " + book.GameName(s.Game)
	s.say("")
	for _, row := range rows {
		s.say("%s", strings.TrimRight(row, " "))
	}
	s.say("")
}

func (s *session) showStable() {
	position := s.Game.Position()
	stable := position.Stable()
	s.showBoard(stable)
	s.say("Stable discs, in brackets: you have %d and Outflank has %d.",
		stable.And(position.Discs(s.Human)).Count(), stable.And(position.Discs(s.Human.Other())).Count())
}

func (s *session) showResult() {
	result, winner := s.record.Outcome(), board.Black
	if result.Score < 0 {
		winner = board.White
	}
	wins := s.subject(winner, "You win", "Outflank wins")
	position := s.Game.Position()
	switch {
	case result.Reason == record.ReasonTime:
		s.say("%s on time.", wins)
	case result.Reason == record.ReasonResigned:
		s.say("%s by resignation.", wins)
	case result.Score == 0:
		s.say("A draw, with %d discs each.", position.Count(winner))
	default:
		s.say("%s by %d, with %d discs to %d.",
			wins, position.FinalScore(winner), position.Count(winner), position.Count(winner.Other()))
	}
}

// showMoves prints the game as --position takes it.
func (s *session) showMoves() {
	if len(s.Game.Moves()) == 0 {
		return
	}
	var text strings.Builder
	// A transcript of the assumed variant, written to memory, cannot fail.
	writer, _ := record.NewWriter(&text, record.Transcript)
	writer.Assumed = s.Game.Position().Rules().Variant
	_ = writer.Write(s.record)
	fmt.Fprint(s.out, "Moves: ", text.String())
}
