// Package engine searches Reversi positions: iterative-deepening negamax with
// a transposition table and ProbCut, then selective passes to the end of the
// game, then an exact solve. It does no I/O.
package engine

import (
	"context"
	"math"
	"math/rand/v2"

	"outflank/engine/board"
	"outflank/engine/endgame"
)

// Evaluator judges boards of one game. All threads call it at once.
type Evaluator interface {
	// Evaluate estimates the final margin of a mover who has a move, in hundredths of a disc.
	Evaluate(b board.Board) int
	// Spread returns the standard deviation, in discs, of a search of depth
	// deep around one of depth shallow.
	Spread(empties, shallow, deep int) float64
}

// Options size an Engine.
type Options struct {
	// Threads is how many threads one search uses; 0 means one.
	Threads int
	// HashMB caps the table; 0 means DefaultHashMB. A search uses only what it needs.
	HashMB int
	// Seed fixes the random choices of the levels; 0 draws one.
	Seed    uint64
	Pruning Pruning
}

// Bounds on Options.
const (
	MaxThreads    = 1024
	MaxHashMB     = 1 << 20
	DefaultHashMB = 2048
)

// Engine runs one search at a time, and remembers what earlier ones found.
type Engine struct {
	options Options
	load    func(board.Rules) (Evaluator, error)
	random  *rand.Rand
	table   table
	team    team
	workers []*worker              // made for one game's rules
	pruners [FullWidth + 1]*pruner // likewise, when first used
	search  deepening              // kept for its buffers
}

// New returns an engine that gets the evaluator for a game from load when it
// first meets that game.
func New[E Evaluator](opts Options, load func(board.Rules) (E, error)) *Engine {
	if opts.Seed == 0 {
		opts.Seed = rand.Uint64()
	}
	if opts.HashMB <= 0 {
		opts.HashMB = DefaultHashMB
	}
	opts.Threads, opts.HashMB = min(max(opts.Threads, 1), MaxThreads), min(opts.HashMB, MaxHashMB, math.MaxInt>>22)
	return &Engine{
		options: opts,
		table:   table{limit: opts.HashMB << 20},
		load:    func(rules board.Rules) (Evaluator, error) { return load(rules) },
		random:  rand.New(rand.NewPCG(opts.Seed, 0)),
	}
}

// Prepare loads the evaluator for a game now, so that the first search does
// not have to. A change of game clears the tables.
func (e *Engine) Prepare(rules board.Rules) error {
	if e.workers != nil && e.workers[0].rules == rules {
		return nil
	}
	evaluator, err := e.load(rules)
	if err != nil {
		return err
	}
	ordering, err := newOrderings(rules.Variant)
	if err != nil {
		return err
	}
	e.pruners = [FullWidth + 1]*pruner{}
	var c *crew
	if e.options.Threads > 1 {
		c = new(crew)
	}
	e.workers = make([]*worker, e.options.Threads)
	for i := range e.workers {
		w := &worker{rules: rules, evaluator: evaluator, ordering: ordering, table: &e.table, control: control{crew: c}}
		if rules.Size == board.Size8 {
			w.endgame = endgame.NewSolver(rules.Variant, ordering.solver)
		}
		e.workers[i] = w
	}
	e.table.clear()
	return nil
}

// Clear forgets earlier searches. It is cheap.
func (e *Engine) Clear() {
	e.table.clear()
	for _, w := range e.workers {
		w.endgame.Clear()
	}
}

// Close frees the table at once, without waiting for the garbage collector.
func (e *Engine) Close() { e.table.free() }

// Evaluate returns the evaluator's opinion of a position, without a search.
func (e *Engine) Evaluate(p board.Position) (Score, error) {
	if err := e.Prepare(p.Rules()); err != nil {
		return 0, err
	}
	n := e.workers[0].newNode(p.Board())
	return e.workers[0].static(&n), nil
}

// Search answers a request. It calls report, if not nil, after each iteration.
// When ctx ends it returns the best result so far, whose Proof tells how far it got.
func (e *Engine) Search(ctx context.Context, req Request, report func(Result)) (Result, error) {
	p := req.Position
	if err := e.Prepare(p.Rules()); err != nil {
		return Result{}, err
	}
	switch {
	case isHandicapped(req.Level) && req.Goal == BestMove:
		return e.searchAtLevel(ctx, req, report)
	case p.CanMove():
		return e.deepen(ctx, req, report)
	case p.MustPass():
		return e.searchAfterPass(ctx, req, report)
	}
	score := Score(p.FinalScore(p.Side())) * Disc
	result := Result{Lines: []Line{{Move: board.NoMove, Score: score, Proof: Exact}}, Depth: p.Empties(), Confidence: 100}
	if report != nil {
		report(result)
	}
	return result, nil
}

func (e *Engine) searchAfterPass(ctx context.Context, req Request, report func(Result)) (Result, error) {
	req.Position, req.Top, req.Only = req.Position.WithSide(req.Position.Side().Other()), 1, nil
	if req.Limits.Clock.Running {
		req.Limits.Depth = 1 // a pass deserves none of the clock
	}
	var relay func(Result)
	if report != nil {
		relay = func(r Result) { report(afterPass(r)) }
	}
	result, err := e.deepen(ctx, req, relay)
	if err != nil {
		return result, err
	}
	return afterPass(result), nil
}
