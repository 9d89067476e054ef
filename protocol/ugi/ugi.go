// Package ugi is the engine's side of the Universal Game Interface, with a few
// more commands for people at a shell. Player 1 is Black.
package ugi

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"outflank/engine/board"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

// Dialect is a UGI conversation.
type Dialect struct {
	d *driver.Driver
	// skipPasses leaves a blocked side's turn out, as some engines expect.
	skipPasses bool
}

// New returns the dialect for a driver.
func New(d *driver.Driver) *Dialect { return &Dialect{d: d} }

const readyOK = "readyok\n"

// Begin turns the book off, as the specification wants, unless the user named one.
func (u *Dialect) Begin(context.Context) {
	u.d.Warn = u.complain
	opts := u.d.Options()
	opts.OwnBook = opts.OwnBook && opts.BookFile != ""
	u.complain(u.d.Configure(opts))
}

// Arrival lets isready and stop act during a search.
func (*Dialect) Arrival(line string) driver.Arrival {
	switch name, _ := driver.CutWord(line); name {
	case "isready":
		return driver.Arrival{BusyReply: readyOK}
	case "stop":
		return driver.Arrival{Stop: true}
	case "quit":
		return driver.Arrival{Last: true}
	}
	return driver.Arrival{}
}

// Execute carries out one line.
func (u *Dialect) Execute(ctx context.Context, line string) { u.complain(u.execute(ctx, line)) }

// Refuse answers a line that could not be read.
func (u *Dialect) Refuse(_ context.Context, err error) { u.complain(err) }

func (u *Dialect) complain(err error) {
	if err != nil {
		u.d.Printf("info string error: %s\n", driver.Message(err))
	}
}

func (u *Dialect) execute(ctx context.Context, line string) error {
	switch name, rest := driver.CutWord(line); name {
	case "", "stop", "quit":
	case "ugi":
		u.identify()
	case "isready":
		u.complain(u.d.Prepare())
		u.d.Print(readyOK)
	case "setoption":
		return u.setOption(rest)
	case "uginewgame":
		u.d.NewGame()
	case "position":
		return u.setPosition(rest)
	case "moves":
		return u.setGame(u.d.Game.Clone(), rest)
	case "query":
		return u.query(rest)
	case "go":
		return u.search(ctx, rest)
	case "show":
		u.d.Print(record.Diagram(u.d.Game.Position()) + "\n")
	case "legal":
		u.listMoves()
	case "eval":
		return u.evaluate()
	case "perft":
		return u.perft(ctx, rest)
	case "help":
		u.d.Print(help)
	default:
		if !strings.HasPrefix(name, "#") {
			return fmt.Errorf("unknown command %q: try help", name)
		}
	}
	return nil
}

func (u *Dialect) query(question string) error {
	var answer any
	switch score, over := u.d.Game.Result(); strings.ToLower(question) {
	case "p1turn":
		answer = u.d.Game.Position().Side() == board.Black
	case "gameover":
		answer = over
	case "result":
		answer = resultWord(score, over)
	default:
		return errors.New("query takes p1turn, gameover or result")
	}
	u.d.Printf("response %v\n", answer)
	return nil
}

func resultWord(blackScore int, over bool) string {
	switch {
	case !over:
		return "none"
	case blackScore > 0:
		return "p1win"
	case blackScore < 0:
		return "p2win"
	}
	return "draw"
}
