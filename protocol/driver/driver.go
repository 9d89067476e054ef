// Package driver is what every protocol dialect drives: the game, the options,
// the queue of commands and the running search.
//
// One goroutine reads lines and submits them; another runs them in order, in
// Run, and searches there too. So a dialect is plain sequential code, and all
// that a line can do ahead of its turn is said by its Arrival.
package driver

import (
	"cmp"
	"context"
	"io"

	"go.uber.org/zap"

	"outflank/engine/board"
	"outflank/engine/game"
)

// Name is what the engine calls itself.
const Name = "Outflank"

// Dialect is one protocol's commands.
type Dialect interface {
	// Begin comes before the first Execute.
	Begin(ctx context.Context)
	// Arrival is called as each line is read, while an earlier one may be
	// running, so it must look at nothing but the line.
	Arrival(line string) Arrival
	// Execute carries out a line in its turn. A later Stop ends ctx.
	Execute(ctx context.Context, line string)
	// Refuse answers, in its turn, a line that could not be read.
	Refuse(ctx context.Context, err error)
}

// Driver is the state of one conversation with a client. Submit, Queue and
// EndInput are for the goroutine that reads; the rest are for the commands that Run runs.
type Driver struct {
	output
	player
	queue *queue

	// Game is the game in hand. A dialect may play on it or replace it.
	Game *game.Game
	// Warn tells the client of a fault that the engine has worked around. At
	// first it only logs.
	Warn func(error)

	start  board.Position
	ponder *ponder
}

// New returns a driver that replies on out, and logs every line at debug level
// if log is not nil. Ending ctx ends the conversation. The caller closes the driver.
func New(ctx context.Context, opts Options, out io.Writer, log *zap.Logger) (*Driver, error) {
	log = cmp.Or(log, zap.NewNop())
	ctx, fail := context.WithCancelCause(ctx)
	d := &Driver{output: output{w: out, log: log, fail: fail}, queue: newQueue(ctx)}
	d.Warn = func(err error) { log.Warn(err.Error()) }
	if err := d.Configure(opts); err != nil {
		fail(err)
		return nil, err
	}
	return d, nil
}

// Close ends the conversation and frees the engine. Run must have returned.
func (d *Driver) Close() {
	d.fail(nil)
	d.closeBook()
	d.closeEngine()
}

// Submit queues a line, and reports whether more should be read.
func (d *Driver) Submit(dialect Dialect, line string) (more bool) {
	if entry := d.log.Check(zap.DebugLevel, ""); entry != nil {
		entry.Message = "< " + line
		entry.Write()
	}
	c := &command{
		Arrival: dialect.Arrival(line),
		run:     func(ctx context.Context) { dialect.Execute(ctx, line) },
		isLine:  true,
		bytes:   len(line),
	}
	if busy := d.queue.push(c); busy {
		d.Print(c.BusyReply)
	}
	return !c.Last && d.queue.session.Err() == nil
}

// Queue adds a step that is not a line.
func (d *Driver) Queue(step func(context.Context)) { d.queue.push(&command{run: step}) }

// EndInput says that nothing more will be submitted.
func (d *Driver) EndInput() { d.queue.close() }

// Pending reports whether a line is waiting its turn.
func (d *Driver) Pending() bool { return d.queue.pending() }

// Run runs the commands in order until they have ended. An error says why the
// conversation was cut short: its context ended, or a reply could not be written.
func (d *Driver) Run() error {
	for c := d.queue.next(); c != nil; c = d.queue.next() {
		if c.Stop {
			d.ponder = nil
		}
		c.run(c.ctx)
		d.thinkAhead()
	}
	return context.Cause(d.queue.session)
}
