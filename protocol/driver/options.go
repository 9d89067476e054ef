package driver

import (
	"fmt"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// Options are the settings that every dialect shares.
type Options struct {
	// Version is the program's, for the protocols that ask.
	Version string

	Threads     int
	HashMB      int
	Seed        uint64 // 0 for a random one
	WeightsFile string // empty for the embedded weights
	OwnBook     bool
	BookFile    string // empty for the embedded book
	Level       int
	// Top is how many moves a search scores, where the command can't say.
	Top int
	// Limits hold for every move, beside any that the client sets. Their
	// Overhead allows for the client's delay.
	Limits engine.Limits
	// Ponder lets the engine think on the opponent's time.
	Ponder bool

	Rules board.Rules
	Start board.Start
}

// DefaultOptions are those of an engine in a match or a GUI.
func DefaultOptions() Options {
	return Options{
		Threads: 1,
		HashMB:  64,
		OwnBook: true,
		Level:   engine.FullStrength,
		Top:     1,
		// Small enough that a whole game's worth fits in a clock of 0.2 s.
		Limits: engine.Limits{Overhead: 2 * time.Millisecond},
		Rules:  board.Othello(),
	}
}

// Options returns the options in force.
func (d *Driver) Options() Options { return d.opts }

// Configure changes the options, or returns an error and changes nothing. Other
// rules or another start begin a new game.
func (d *Driver) Configure(opts Options) error {
	if opts.Start == board.StartSix && opts.Rules.Size != board.Size10 {
		return fmt.Errorf("the start %q is played on %s, not %s", opts.Start, board.Size10, opts.Rules.Size)
	}
	before := d.opts
	if err := d.configure(opts); err != nil {
		return err
	}
	if opts.Rules != before.Rules || opts.Start != before.Start || opts.Seed != before.Seed {
		d.NewGame()
	}
	return nil
}

// NewGame forgets the last game and sets up the board. A random start is drawn here.
func (d *Driver) NewGame() {
	d.engine.Clear()
	d.start = d.opts.Start.Position(d.opts.Rules, d.rng)
	d.Game, d.ponder = game.New(d.start), nil
}

// Start returns the position that NewGame set up.
func (d *Driver) Start() board.Position { return d.start }
