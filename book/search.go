package book

import (
	"context"
	"math"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
)

// Searcher is what a book needs of an *engine.Engine.
type Searcher interface {
	Search(ctx context.Context, req engine.Request, report func(engine.Result)) (engine.Result, error)
}

// exits returns the moves in p that leave the book, one for each position
// that they lead to.
func (d *Draft) exits(p board.Position) []board.Square {
	var seen []board.Board
	return slices.DeleteFunc(p.Moves(), func(move board.Square) bool {
		key := after(p, move).Board()
		if _, inBook := d.locate(key); inBook || slices.Contains(seen, key) {
			return true
		}
		seen = append(seen, key)
		return false
	})
}

// search makes the entry for a stored position by finding its leaf. Moves that
// stay in the book have better values already, and are left out.
func (d *Draft) search(ctx context.Context, s Searcher, p board.Position, depth int) (entry, error) {
	e := entry{key: p.Board(), leaf: board.NoMove, depth: uint8(min(depth, math.MaxUint8))}
	if p.Over() {
		e.value = value(p.FinalScore(p.Side())) * value(engine.Disc)
		return e, nil
	}
	exits := d.exits(p)
	if len(exits) == 0 {
		return e, nil
	}
	result, err := s.Search(ctx, engine.Request{Position: p, Only: exits, Limits: engine.Limits{Depth: depth}}, nil)
	if err != nil {
		return e, err
	}
	if ctx.Err() != nil {
		return e, ctx.Err() // the search fell short of its depth
	}
	limit := engine.Score(maxValue(p.Size()))
	e.leaf, e.leafValue = result.Best().Move, value(min(max(result.Best().Score, -limit), limit))
	e.value = e.leafValue
	return e, nil
}
