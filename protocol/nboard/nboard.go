// Package nboard is the engine's side of the NBoard protocol, versions 1 and 2.
package nboard

import (
	"context"
	"errors"
	"math"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

// Dialect is an NBoard conversation.
type Dialect struct {
	d      *driver.Driver
	clocks [2]game.Clock
}

// New returns the dialect for a driver.
func New(d *driver.Driver) *Dialect { return &Dialect{d: d} }

// Begin sends warnings to the status line.
func (n *Dialect) Begin(context.Context) { n.d.Warn = n.complain }

// Arrival lets a ping end the searches asked for before it. Its pong waits its
// turn, so nothing of theirs can follow that.
func (*Dialect) Arrival(line string) driver.Arrival {
	name, _ := driver.CutWord(line)
	return driver.Arrival{Stop: name == "ping", Last: name == "quit"}
}

// Execute carries out one line.
func (n *Dialect) Execute(ctx context.Context, line string) {
	if err := n.execute(ctx, line); !errors.Is(err, context.Canceled) {
		n.complain(err)
	}
}

// Refuse answers a line that could not be read.
func (n *Dialect) Refuse(_ context.Context, err error) { n.complain(err) }

func (n *Dialect) complain(err error) {
	if err != nil {
		n.d.Printf("status error: %s\n", driver.Message(err))
	}
}

// execute ignores what it does not know, as the protocol asks.
func (n *Dialect) execute(ctx context.Context, line string) error {
	switch name, rest := driver.CutWord(line); name {
	case "set":
		return n.set(driver.CutWord(rest))
	case "move":
		return n.play(rest)
	case "ping":
		return n.pong(rest)
	case "go":
		return n.choose(ctx)
	case "hint":
		return n.hint(ctx, rest)
	case "analyze":
		return n.analyze(ctx)
	case "learn":
		n.learn()
	default:
		if _, _, err := record.ParseNotedMove(name); err == nil { // version 1 sends moves bare
			return n.play(name)
		}
	}
	return nil
}

func (n *Dialect) pong(number string) error {
	id, err := driver.ParseInt("a ping", number, math.MinInt, math.MaxInt)
	if err == nil {
		n.d.Printf("pong %d\n", id)
	}
	return err
}

func (n *Dialect) set(name, value string) error {
	switch name {
	case "game":
		return n.setGame(value)
	case "depth":
		depth, err := driver.ParseInt("the depth", value, 1, board.Size10.Cells())
		if err != nil {
			return err
		}
		opts := n.d.Options()
		opts.Limits.Depth, opts.Limits.SolveFrom = depth, driver.SolveFrom(depth)
		n.d.Printf("set myname %s%d\n", driver.Name, depth)
		return n.d.Configure(opts)
	}
	return nil
}

func (n *Dialect) setGame(text string) error {
	if text == "" {
		return errors.New("set game lacks the game")
	}
	r, err := record.Parse(text, record.Defaults{Rules: n.d.Options().Rules, Start: n.d.Start()})
	if err != nil {
		return err
	}
	n.d.Game = r.Game
	n.clocks = [2]game.Clock{game.NewClock(r.TimeControls[board.Black]), game.NewClock(r.TimeControls[board.White])}
	for i, position := range r.Game.Positions()[:len(r.Game.Moves())] {
		n.clocks[position.Side()].Spend(r.Note(i).Time)
	}
	return n.d.Prepare()
}

func (n *Dialect) play(text string) error {
	move, note, err := record.ParseNotedMove(text)
	if err != nil {
		return err
	}
	if err := n.d.Game.Play(move); err != nil {
		return err
	}
	n.clocks[n.d.Game.Position().Side().Other()].Spend(note.Time)
	return nil
}
