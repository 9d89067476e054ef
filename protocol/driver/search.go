package driver

import (
	"cmp"
	"context"
	"slices"
	"time"

	"outflank/book"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// Reporter hears of results as they come.
type Reporter = func(engine.Result)

// Prepare loads what a search of the game in hand will need, so that no clock
// is running when that is done.
func (d *Driver) Prepare() error { return d.engine.Prepare(d.Game.Position().Rules()) }

// Evaluate returns the evaluator's opinion of the position in hand.
func (d *Driver) Evaluate() (engine.Score, error) { return d.engine.Evaluate(d.Game.Position()) }

// Busy runs long work, during which lines get their BusyReply.
func (d *Driver) Busy(work func()) {
	for _, reply := range d.queue.beginSearch() {
		d.Print(reply)
	}
	defer d.queue.endSearch()
	work()
}

// Search answers a request as it stands, without the book or the options. The
// last call of report, if that is not nil, has the result.
func (d *Driver) Search(ctx context.Context, req engine.Request, report Reporter) (result engine.Result, err error) {
	d.ponder = nil
	if report == nil {
		d.Busy(func() { result, err = d.engine.Search(ctx, req, nil) })
		return result, err
	}
	var last engine.Result
	d.Busy(func() {
		result, err = d.engine.Search(ctx, req, func(r engine.Result) {
			last = r
			report(r)
		})
	})
	if err == nil && (last.Lines == nil || last.Nodes != result.Nodes) {
		report(result)
	}
	return result, err
}

// WhileListening returns a context for a search that has no limit: it also ends
// once no Stop could arrive any more.
func (d *Driver) WhileListening(ctx context.Context) (context.Context, context.CancelFunc) {
	return d.queue.while(ctx, d.queue.listening)
}

// Choice is the move that the engine would play. The Result of a book move has
// one line and no nodes.
type Choice struct {
	engine.Result
	FromBook bool
}

// Move returns the move: board.Pass if that is forced, and board.NoMove if the game is over.
func (c Choice) Move() board.Square { return c.Best().Move }

// Choose picks the next move of a game as a player would: from the book,
// at the level, and within both the given limits and those of the options. It
// does not play the move. Only a search calls report.
func (d *Driver) Choose(ctx context.Context, g *game.Game, limits engine.Limits, report Reporter) (choice Choice, err error) {
	position := g.Position()
	if choice = d.chooseFromBook(g); !choice.FromBook {
		req := engine.Request{Position: position, Limits: d.Bound(limits), Top: d.opts.Top, Level: d.opts.Level}
		if choice.Result, err = d.Search(ctx, req, report); err != nil {
			return choice, err
		}
	}
	if d.ponder = nil; ctx.Err() == nil {
		d.planPondering(position, choice.Move())
	}
	return choice, nil
}

// Bound adds the limits of the options to a client's, and the default time if
// neither has any.
func (d *Driver) Bound(limits engine.Limits) engine.Limits {
	own := d.opts.Limits
	if tightest(limits.Depth, own.Depth) != limits.Depth {
		limits.Depth, limits.SolveFrom = own.Depth, own.SolveFrom
	}
	limits.Nodes = tightest(limits.Nodes, own.Nodes)
	limits.MoveTime = tightest(limits.MoveTime, own.MoveTime)
	limits.Overhead += own.Overhead
	if limits.Depth == 0 && limits.Nodes == 0 && limits.MoveTime == 0 && !limits.Clock.Running {
		limits.MoveTime = engine.DefaultMoveTime
	}
	return limits
}

// tightest returns the lower of two limits, of which zero is none.
func tightest[T int | uint64 | time.Duration](a, b T) T { return min(cmp.Or(a, b), cmp.Or(b, a)) }

// SolveFrom returns the most empties at which an exact solve costs about as
// much as a midgame search of the given depth. The steps are those of Edax's levels.
func SolveFrom(depth int) int {
	switch {
	case depth <= 10:
		return 2 * depth
	case depth <= 18:
		return 21
	case depth <= 24:
		return 24
	case depth <= 29:
		return 27
	case depth < 60:
		return max(30, depth-6)
	}
	return depth
}

func (d *Driver) chooseFromBook(g *game.Game) Choice {
	if !d.opts.OwnBook {
		return Choice{}
	}
	move, found, err := d.book.Choose(g, d.opts.Level, d.rng)
	if err != nil {
		d.Warn(err)
	}
	if !found {
		return Choice{}
	}
	return Choice{bookResult(move), true}
}

func bookResult(move book.Move) engine.Result {
	line := engine.Line{Move: move.Square, Score: move.Score, PV: []board.Square{move.Square}}
	return engine.Result{Lines: []engine.Line{line}, Depth: move.Depth}
}

// Hint scores the best top moves in the position in hand, at full strength. It
// calls fromBook for each of them that the book has, best first, and searches for
// the rest. If there are none, the Result has no lines.
func (d *Driver) Hint(ctx context.Context, top int, limits engine.Limits, fromBook, report Reporter) (engine.Result, error) {
	req := engine.Request{Position: d.Game.Position(), Limits: d.Bound(limits), Top: top}
	if known := d.bookMoves(); len(known) > 0 {
		known = known[:min(top, len(known))]
		req.Top, req.Only = top-len(known), req.Position.Moves()
		for _, move := range known {
			fromBook(bookResult(move))
			req.Only = slices.DeleteFunc(req.Only, func(sq board.Square) bool { return sq == move.Square })
		}
		if req.Top == 0 || len(req.Only) == 0 {
			return engine.Result{}, nil
		}
	}
	return d.Search(ctx, req, report)
}

func (d *Driver) bookMoves() []book.Move {
	if !d.opts.OwnBook {
		return nil
	}
	moves, err := d.book.Moves(d.Game.Position())
	if err != nil {
		d.Warn(err)
	}
	return moves
}

// Learn adds the game in hand to the book, if that is a file that the user
// named. No Stop ends it, since the work would be lost.
func (d *Driver) Learn(depth int) error {
	if !d.opts.OwnBook || d.opts.BookFile == "" {
		return nil
	}
	return d.book.Learn(d.queue.session, d.Game, d, depth)
}
