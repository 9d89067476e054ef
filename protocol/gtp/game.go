package gtp

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

var (
	errSize = errors.New("unacceptable size")
	errLoad = errors.New("cannot load file")
)

func (g *Dialect) setGame(c call) (string, error) {
	if !strings.EqualFold(c.args[0], gameName) && !strings.EqualFold(c.args[0], "Reversi") {
		return "", errors.New("unsupported game")
	}
	return "", nil
}

// komi is ignored: Reversi has none, but gogui-twogtp sends Go's.
func (g *Dialect) komi(c call) (string, error) {
	if _, err := strconv.ParseFloat(c.args[0], 64); err != nil {
		return "", because(errSyntax, fmt.Errorf("komi must be a number, not %q", c.args[0]))
	}
	return "", nil
}

func (g *Dialect) setSize(c call) (string, error) {
	n, err := driver.ParseInt("the size", c.args[0], 0, math.MaxInt32)
	if err != nil {
		return "", because(errSyntax, err)
	}
	opts := g.d.Options()
	if opts.Rules.Size, err = board.SizeOf(n); err == nil {
		err = g.d.Configure(opts)
	}
	if err != nil {
		return "", because(errSize, err)
	}
	return g.clearBoard(c)
}

func (g *Dialect) clearBoard(call) (string, error) {
	g.d.NewGame()
	g.undoTo = nil
	g.resetClocks(g.clocks[board.Black].TimeControl)
	return "", g.d.Prepare()
}

// turn returns the game with a colour to move. Quarry sends no passes, so one is
// inferred where the other side is blocked. On a finished board it is anyone's turn to pass.
func (g *Dialect) turn(color string) (*game.Game, board.Color, error) {
	side, err := parseColor(color)
	if err != nil {
		return nil, side, err
	}
	next := g.d.Game.Clone()
	if now := next.Position(); now.Side() != side && !now.Over() && next.Play(board.Pass) != nil {
		return nil, side, because(board.ErrIllegal, fmt.Errorf("it is %s's turn", now.Side()))
	}
	return next, side, nil
}

// commit plays a move on next and makes that the game in hand, as one step for undo.
func (g *Dialect) commit(next *game.Game, move board.Square) error {
	now := next.Position()
	if passAtEnd := now.Over() && (move == board.Pass || move == board.NoMove); !passAtEnd {
		// Game.Play alone would give a blocked side's move to its opponent.
		if _, err := now.Play(move); err != nil {
			return err
		}
		_ = next.Play(move)
	}
	g.undoTo, g.d.Game = append(g.undoTo, len(g.d.Game.Moves())), next
	return nil
}

func (g *Dialect) play(c call) (string, error) {
	move, err := g.columns.parse(c.args[1])
	if err != nil {
		return "", err
	}
	next, _, err := g.turn(c.args[0])
	if err != nil {
		return "", err
	}
	return "", g.commit(next, move)
}

func (g *Dialect) suggest(c call) (string, error) { return g.choose(c, false) }
func (g *Dialect) genmove(c call) (string, error) { return g.choose(c, true) }

func (g *Dialect) choose(c call, play bool) (string, error) {
	began := time.Now()
	next, side, err := g.turn(c.args[0])
	if err != nil {
		return "", err
	}
	choice, err := g.d.Choose(c.ctx, next, engine.Limits{Clock: g.clocks[side], Overhead: controllerDelay}, nil)
	if err != nil {
		return "", err
	}
	if play {
		g.charge(side, time.Since(began))
		err = g.commit(next, choice.Move())
	}
	return g.columns.format(choice.Move()), err
}

func (g *Dialect) undo(call) (string, error) {
	last := len(g.undoTo) - 1
	if last < 0 {
		return "", errors.New("cannot undo")
	}
	g.d.Game.Rewind(g.undoTo[last])
	g.undoTo = g.undoTo[:last]
	return "", nil
}

// load sets up a file's first game, or the position before it places its Nth disc.
func (g *Dialect) load(c call) (_ string, err error) {
	before := math.MaxInt
	if len(c.args) > 1 {
		if before, err = driver.ParseInt("the move number", c.args[1], 1, math.MaxInt32); err != nil {
			return "", because(errSyntax, err)
		}
	}
	opts := g.d.Options()
	loaded, err := readGame(c.args[0], record.Defaults{Rules: opts.Rules})
	if err != nil {
		return "", because(errLoad, err)
	}
	opts.Rules = loaded.Start().Rules()
	if err := g.d.Configure(opts); err != nil {
		return "", because(errLoad, err)
	}
	g.d.Game, g.undoTo = loaded, nil
	for i, move := range loaded.Moves() {
		if move == board.Pass {
			continue
		}
		if len(g.undoTo)+1 == before {
			loaded.Rewind(i)
			break
		}
		g.undoTo = append(g.undoTo, i)
	}
	return "", nil
}

func readGame(path string, defaults record.Defaults) (*game.Game, error) {
	reader, err := record.Open(path, record.Auto, defaults)
	if err != nil {
		return nil, err
	}
	defer reader.Close() //nolint:errcheck // only read
	r, err := reader.Read()
	if errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s holds no game", path)
	} else if err != nil {
		return nil, err
	}
	return r.Game, nil
}

func (g *Dialect) finalScore(call) (string, error) {
	switch score, over := g.d.Game.Result(); {
	case !over:
		return "", errors.New("cannot score")
	case score > 0:
		return fmt.Sprintf("B+%d", score), nil
	case score < 0:
		return fmt.Sprintf("W+%d", -score), nil
	}
	return "0", nil
}

func (g *Dialect) showBoard(call) (string, error) {
	return "\n" + record.Diagram(g.d.Game.Position()), nil
}
