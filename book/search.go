package book

import (
	"cmp"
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
		key := keyOf(after(p, move))
		if _, inBook := d.locate(key); inBook || slices.Contains(seen, key) {
			return true
		}
		seen = append(seen, key)
		return false
	})
}

// search makes the entry of a position whose mover does not have to pass, by
// finding its leaf. Moves that stay in the book have their values already, and
// are left out.
func (d *Draft) search(ctx context.Context, s Searcher, p board.Position, depth int) (entry, error) {
	best := engine.Line{Move: board.NoMove}
	if p.Over() {
		best.Score = engine.Score(discs(p.FinalScore(p.Side())))
	} else if exits := d.exits(p); len(exits) > 0 {
		limits := engine.Limits{Depth: depth, Selective: true}
		result, err := s.Search(ctx, engine.Request{Position: p, Only: exits, Limits: limits}, nil)
		// A search that was cut short has not reached its depth.
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return entry{}, err
		}
		best = result.Best()
	}
	limit := engine.Score(maxValue(p.Size()))
	v := value(min(max(best.Score, -limit), limit))
	return newEntry(p, v, v, best.Move, uint8(min(depth, math.MaxUint8))), nil
}
