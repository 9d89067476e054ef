// Package edax imitates the command line and console of Edax, byte for byte where
// scripts depend on it, so that they work when the binary is swapped.
package edax

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

// Console is a conversation at Edax's prompt.
type Console struct {
	d *driver.Driver
	Settings
	stderr io.Writer

	undone   []board.Square // what redo would play, last first
	spent    [2]time.Duration
	lastMove time.Time
}

// New returns the dialect for a driver. Warnings go to stderr, as Edax's do.
func New(d *driver.Driver, settings Settings, stderr io.Writer) *Console {
	return &Console{d: d, Settings: settings, stderr: stderr, lastMove: time.Now()}
}

// Begin shows the first prompt.
func (c *Console) Begin(ctx context.Context) {
	c.d.Warn = c.warn
	c.prompt(ctx)
}

// End finishes the line of the last prompt.
func (c *Console) End(context.Context) { c.d.Print("\n") }

// split takes apart "[set] name [=] value".
func split(line string) (name, value string) {
	if name, value = driver.CutWord(line); name == "set" {
		name, value = driver.CutWord(value)
	}
	return name, strings.TrimSpace(strings.TrimPrefix(value, "="))
}

// Arrival lets stop and quit end the search and drop the commands that wait. Exit waits its turn.
func (*Console) Arrival(line string) driver.Arrival {
	name, _ := split(line)
	quit := name == "quit" || name == "q"
	return driver.Arrival{Stop: quit || name == "stop", Last: quit || name == "exit"}
}

// Execute carries out one line, and prompts for the next.
func (c *Console) Execute(ctx context.Context, line string) {
	if ctx.Err() != nil || c.Arrival(line).Last {
		return
	}
	c.d.Print("\n")
	name, value := split(line)
	c.warn(c.execute(ctx, name, value))
	c.prompt(ctx)
}

// Refuse answers a line that could not be read.
func (c *Console) Refuse(ctx context.Context, err error) {
	c.d.Print("\n")
	c.warn(err)
	c.prompt(ctx)
}

func (c *Console) warn(err error) {
	if err != nil {
		fmt.Fprintf(c.stderr, "\nWARNING: %s\n", driver.Message(err))
	}
}

const gameOver = "\n*** Game Over ***\n"

// prompt first makes the moves that the mode asks for. Like Edax it makes none
// while a command waits, since that may be the rest of a set-up.
func (c *Console) prompt(ctx context.Context) {
	for {
		position, text := c.d.Game.Position(), ""
		if !c.Quiet() {
			if text = "\n" + gameDiagram(c.d.Game, c.spent); position.Over() {
				text += gameOver
			}
			text += "\n"
		}
		if !c.mode.plays(position.Side()) || position.Over() || ctx.Err() != nil || c.d.Pending() {
			c.d.Print(text + ">")
			return
		}
		c.d.Print(text + "\n")
		if err := c.move(ctx); err != nil {
			c.warn(err)
			c.mode = manual
		}
	}
}

func (c *Console) execute(ctx context.Context, name, value string) error {
	switch name {
	case "":
	case "i", "init":
		c.setUp(c.d.Start())
	case "setboard":
		return c.setBoard(value)
	case "u", "undo":
		c.step(c.undo)
	case "r", "redo":
		c.step(c.redo)
	case "play":
		return c.playAll(value)
	case "go":
		return c.move(ctx)
	case "hint":
		return c.hint(ctx, value)
	case "stop":
		c.mode = manual
	case "b", "book":
		if value == "on" || value == "off" {
			return c.setOption("book-usage", value)
		}
	case "v", "version":
		fmt.Fprint(c.stderr, Banner(c.d.Options().Version))
	case "?", "help":
		c.d.Print(help)
	case "n", "new":
		if value == "" {
			c.setUp(c.d.Game.Start())
			return nil
		}
		fallthrough
	default:
		return c.executeOther(name, value)
	}
	return nil
}

// executeOther takes a line for a comment, a move or an option.
func (c *Console) executeOther(name, value string) error {
	if name[0] == '#' || name[0] == '%' {
		return nil
	}
	if move, err := record.ParseMove(name); err == nil {
		if err = c.play(move); err == nil {
			c.d.Printf("\nYou play %s\n", moveText(move))
		}
		return err
	}
	err := c.setOption(strings.TrimLeft(name, "-"), value)
	if errors.Is(err, errUnknownOption) {
		return fmt.Errorf("Unknown command/Illegal move: %q", name+" "+value) //nolint:staticcheck // Edax's words
	}
	return err
}

func (c *Console) setOption(name, value string) error {
	settings, opts := c.Settings, c.d.Options()
	if !settings.setSwitch(name) {
		if err := settings.set(&opts, name, value); err != nil {
			return err
		}
	}
	if err := c.d.Configure(opts); err != nil {
		return err
	}
	c.Settings = settings
	return nil
}

const help = `f5, pass         play a move
play MOVES       play several, such as f5d6c3
go               let the engine move
hint [N]         score the best N moves
undo, redo       take a move back, or play it again
init             start from the usual position
setboard B S     start from 64 squares (X, O or -) and the side to move
new              go back to the position last set up
mode N           the engine moves unasked as White (0), Black (1), both (2) or neither (3)
stop             end the search and drop the commands that wait
quit, exit       leave: at once, or after the commands that wait
OPTION VALUE     set an option of the command line, such as level 10
`
