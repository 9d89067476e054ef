// Package play runs a game between a person at a terminal and the engine.
package play

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/charmbracelet/lipgloss"

	"outflank/book"
	"outflank/cmd/internal/report"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/engine/review"
	"outflank/protocol/record"
)

// Config sets up a game.
type Config struct {
	// Game is played on from its last position.
	Game  *game.Game
	Human board.Color

	Engine review.Searcher
	Level  int
	// Limits bound the engine's moves and hints. With none and no clock, it takes engine.DefaultMoveTime.
	Limits engine.Limits
	// Book may be nil. Rand chooses among its moves.
	Book *book.Book
	Rand *rand.Rand
	// TimeControl holds for both sides.
	TimeControl game.TimeControl

	// Echo repeats each line read, for input that no terminal shows.
	Echo bool
}

// session is a game in progress.
type session struct {
	Config
	record *record.Record
	clocks [2]game.Clock
	// turnStart is when the side to move began to think.
	turnStart time.Time
	// saved holds the paths that this session has written, and so may write again.
	saved map[string]bool
	lines <-chan inputLine
	out   *bufio.Writer // keeps the first write error until Flush
	paint palette
}

type inputLine struct {
	text string
	err  error
}

// errQuit ends a session normally.
var errQuit = errors.New("quit")

// Run plays until the person quits or the input ends, and then prints the
// game's moves. It uses colour if out is a terminal that wants it.
func Run(ctx context.Context, config Config, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	clock := game.NewClock(config.TimeControl)
	s := &session{
		Config: config, record: config.newRecord(), clocks: [2]game.Clock{clock, clock}, saved: map[string]bool{},
		lines: readLines(ctx, in), out: bufio.NewWriter(out), paint: newPalette(lipgloss.NewRenderer(out)),
	}
	s.greet()
	err := s.advance(ctx)
	for err == nil {
		err = s.converse(ctx)
	}
	if errors.Is(err, errQuit) {
		err = nil
	}
	s.showMoves()
	return cmp.Or(err, s.out.Flush())
}

func (c Config) newRecord() *record.Record {
	names := [2]string{}
	names[c.Human], names[c.Human.Other()] = "Player", fmt.Sprintf("Outflank level %d", c.Level)
	return &record.Record{
		Game: c.Game, Black: names[board.Black], White: names[board.White],
		Date: time.Now().Format("2006.01.02"), TimeControls: [2]game.TimeControl{c.TimeControl, c.TimeControl},
	}
}

// readLines lets a session wait for a line and for its clock at once. The last line has an error.
func readLines(ctx context.Context, in io.Reader) <-chan inputLine {
	lines := make(chan inputLine)
	go func() {
		scanner := bufio.NewScanner(in)
		for line := (inputLine{}); line.err == nil; {
			switch {
			case scanner.Scan():
				line.text = scanner.Text()
			case errors.Is(scanner.Err(), bufio.ErrTooLong):
				line.err = errors.New("a line of the input is longer than 64 kB")
			case scanner.Err() != nil:
				line.err = fmt.Errorf("reading a move: %w", scanner.Err())
			default:
				line.err = errQuit
			}
			select {
			case lines <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return lines
}

func (s *session) over() bool { return s.record.Outcome().Known != record.NoResult }

// converse waits for one line from the person and acts on it.
func (s *session) converse(ctx context.Context) error {
	s.prompt()
	if err := s.out.Flush(); err != nil {
		return err
	}
	var flagFall <-chan time.Time
	if s.clocks[s.Human].Running && !s.over() {
		flagFall = time.After(s.timeLeft(s.Human))
	}
	select {
	case <-ctx.Done():
		s.say("")
		return ctx.Err()
	case <-flagFall:
		s.say("")
		s.chargeClock(s.Human)
		s.forfeit(s.Human, record.ReasonTime)
		return s.advance(ctx)
	case line := <-s.lines:
		if line.err != nil {
			s.say("")
			return line.err
		}
		if s.Echo {
			s.say("%s", report.Printable(line.text))
		}
		return s.obey(ctx, line.text)
	}
}

// advance plays passes and the engine's moves until the person has a move or
// the game is over, and shows the board.
func (s *session) advance(ctx context.Context) error {
	for !s.over() {
		position := s.Game.Position()
		s.turnStart = time.Now()
		var err error
		switch {
		case position.MustPass():
			s.say("%s no legal move and must pass.", s.subject(position.Side(), "You have", "Outflank has"))
			err = s.Game.Play(board.Pass)
		case position.Side() == s.Human:
			s.showBoard(s.lastMove())
			return nil
		default:
			err = s.engineMove(ctx)
		}
		if err != nil {
			return err
		}
	}
	s.showBoard(s.lastMove())
	s.showResult()
	return nil
}

func (s *session) engineMove(ctx context.Context) error {
	if len(s.Game.Moves()) > 0 {
		s.showBoard(s.lastMove())
	}
	if err := s.out.Flush(); err != nil {
		return err
	}
	move, err := s.chooseMove(ctx)
	if err != nil {
		return err
	}
	s.say("Outflank plays %s.", move)
	return s.place(move)
}

func (s *session) chooseMove(ctx context.Context) (board.Square, error) {
	if s.Book != nil {
		if move, found, err := s.Book.Choose(s.Game, s.Level, s.Rand); found || err != nil {
			return move.Square, err
		}
	}
	req := engine.Request{Level: s.Level, Limits: s.Limits}
	if req.Limits.Clock = s.clocks[s.Human.Other()]; req.Limits.Clock.Running {
		req.Limits.Overhead = moveOverhead
	}
	lines, err := s.search(ctx, req)
	if err != nil {
		return board.NoMove, err
	}
	return lines[0].Move, nil
}

// moveOverhead keeps the engine's clock safe from the time it takes to draw the board.
const moveOverhead = 10 * time.Millisecond

// search answers req for the current position.
func (s *session) search(ctx context.Context, req engine.Request) ([]engine.Line, error) {
	req.Position = s.Game.Position()
	req.Limits = cmp.Or(req.Limits, engine.Limits{MoveTime: engine.DefaultMoveTime})
	result, err := s.Engine.Search(ctx, req, nil)
	return result.Lines, cmp.Or(err, ctx.Err())
}

// place makes a legal move for the side to move, unless its time has run out.
func (s *session) place(move board.Square) error {
	side := s.Game.Position().Side()
	used, inTime := s.chargeClock(side)
	if !inTime {
		s.forfeit(side, record.ReasonTime)
		return nil
	}
	if err := s.Game.Play(move); err != nil {
		return err
	}
	s.record.Annotate(record.Note{Time: used.Round(time.Millisecond)})
	return nil
}

func (s *session) chargeClock(side board.Color) (used time.Duration, inTime bool) {
	used, s.turnStart = time.Since(s.turnStart), time.Now()
	return used, s.clocks[side].Spend(used)
}

// timeLeft reads a side's clock, which runs while it is to move.
func (s *session) timeLeft(side board.Color) time.Duration {
	left := s.clocks[side].Available()
	if side == s.Game.Position().Side() && !s.over() {
		left -= time.Since(s.turnStart)
	}
	return max(left, 0)
}

// forfeit ends the game early, lost by every disc.
func (s *session) forfeit(loser board.Color, reason string) {
	score := s.Game.Position().Size().Cells()
	if loser == board.Black {
		score = -score
	}
	if reason == record.ReasonTime {
		s.clocks[loser].Left = 0
	}
	s.record.Stated = record.Result{Known: record.FullScore, Score: score, Reason: reason}
}
