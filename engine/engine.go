// Package engine searches Reversi positions.
package engine

import (
	"context"
	"errors"

	"outflank/engine/board"
)

// Evaluator estimates the mover's final margin in hundredths of a disc.
type Evaluator interface {
	Evaluate(b board.Board) int
}

// Options size an Engine.
type Options struct {
	// Threads is how many threads one search uses; 0 means one.
	Threads int
	// HashMB caps the tables; 0 sizes them to each problem.
	HashMB int
}

// The largest Options that an Engine takes.
const (
	MaxThreads = 1024
	MaxHashMB  = 1 << 20
)

// Engine runs one search at a time, and remembers what earlier ones found.
type Engine struct{}

// New returns an engine that gets the evaluator for a game from load when it
// first meets that game.
func New[E Evaluator](opts Options, load func(board.Rules) (E, error)) *Engine { return &Engine{} }

// Prepare loads the evaluator and the tables for a game now, so that the first
// search does not have to.
func (e *Engine) Prepare(rules board.Rules) error { return nil }

// Clear forgets earlier searches. It is cheap.
func (e *Engine) Clear() {}

// Close frees the tables.
func (e *Engine) Close() {}

// Evaluate returns the evaluator's opinion of a position, without a search.
func (e *Engine) Evaluate(p board.Position) (Score, error) { return 0, errors.ErrUnsupported }

// Search answers a request. It calls report, if not nil, after each iteration.
// When ctx ends it returns the best result so far, whose Proof tells how far it got.
func (e *Engine) Search(ctx context.Context, req Request, report func(Result)) (Result, error) {
	return Result{}, errors.ErrUnsupported
}
