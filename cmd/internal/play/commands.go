package play

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"outflank/cmd/internal/report"
	"outflank/cmd/internal/save"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/protocol/record"
)

// Help lists what a person can type.
const Help = `  f5         place a disc on a square marked with a dot
  hint       show the three best moves, at full strength
  undo       take back your last move
  stable     mark the discs that can never be flipped
  board      draw the board again
  moves      list the moves so far
  save FILE  write the game as .ggf, .pgn, .sgf or .json
  resign     give up the game
  help       show this list
  quit       leave`

// obey acts on one line. A mistake in it is explained, and is not an error.
func (s *session) obey(ctx context.Context, line string) error {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if word, path, _ := strings.Cut(line, " "); strings.EqualFold(word, "save") {
		s.save(strings.Trim(path, ` "'`))
		return nil
	}
	switch strings.ToLower(line) {
	case "":
	case "hint":
		return s.hint(ctx)
	case "undo":
		return s.undo(ctx)
	case "stable":
		s.showStable()
	case "board":
		s.showBoard(s.lastMove())
	case "moves":
		s.showMoves()
	case "resign":
		if s.stillPlaying() {
			s.forfeit(s.Human, record.ReasonResigned)
			s.showResult()
		}
	case "help", "?":
		s.say(Help)
	case "quit", "exit", "q":
		return errQuit
	default:
		return s.humanMove(ctx, line)
	}
	return nil
}

// stillPlaying reports whether the game goes on, and tells the person if not.
func (s *session) stillPlaying() bool {
	if s.over() {
		s.say("The game is over.")
	}
	return !s.over()
}

func (s *session) humanMove(ctx context.Context, text string) error {
	move, err := record.ParseMove(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		s.say(`%.40q is neither a square, such as f5, nor a command: "help" lists them.`, text)
		return nil
	}
	if !s.stillPlaying() {
		return nil
	}
	position := s.Game.Position()
	if _, err := position.Play(move); err != nil {
		s.say("That is an %v.\nYou can play %s.", err, report.Squares(position.Moves()))
		return nil
	}
	if err := s.place(move); err != nil {
		return err
	}
	return s.advance(ctx)
}

const hintedMoves = 3

func (s *session) hint(ctx context.Context) error {
	if !s.stillPlaying() {
		return nil
	}
	lines, err := s.search(ctx, engine.Request{Limits: s.Limits, Top: hintedMoves})
	if err != nil {
		return err
	}
	for _, line := range lines {
		s.say("  %-3s %7s  %s", line.Move, report.Score(line.Score, line.Proof == engine.Exact), report.Line(line))
	}
	return nil
}

// undo goes back to before the person's last disc. The clocks keep what they show.
func (s *session) undo(ctx context.Context) error {
	if s.record.Stated.Reason == record.ReasonTime {
		s.say("The game was lost on time: it cannot be taken back.")
		return nil
	}
	positions := s.Game.Positions()
	for i, move := range slices.Backward(s.Game.Moves()) {
		if move == board.Pass || positions[i].Side() != s.Human {
			continue
		}
		if !s.over() {
			s.clocks[s.Human].Left = s.timeLeft(s.Human)
		}
		s.Game.Rewind(i)
		s.record.Notes, s.record.Stated = s.record.Notes[:min(i, len(s.record.Notes))], record.Result{}
		s.say("You take back %s.", move)
		return s.advance(ctx)
	}
	s.say("You have no move to take back.")
	return nil
}

func (s *session) save(path string) {
	if path == "" {
		s.say("Name a file, as in: save game.ggf")
	} else if err := s.write(path); err != nil {
		s.say("Not saved: %v.", err)
	} else {
		s.saved[path] = true
		s.say("Saved in %s.", path)
	}
}

func (s *session) write(path string) error {
	if _, err := os.Lstat(path); err == nil && !s.saved[path] {
		return fmt.Errorf("%s exists, so choose another name", path)
	}
	file, err := save.NewGames(path)
	if err != nil {
		return err
	}
	if err := file.Add(s.record); err != nil {
		return err
	}
	return file.Commit()
}
