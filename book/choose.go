package book

import (
	"math"
	"math/rand/v2"
	"slices"

	"outflank/engine"
	"outflank/engine/game"
)

const (
	// worstScore is the lowest that variety may bring a side to.
	worstScore = -2 * engine.Disc
	// trustMargin is how far the best book move may fall short of its position's
	// value before the book is taken to lack the right move.
	trustMargin = 2 * engine.Disc
)

// habit is how a level uses the book.
type habit struct {
	// plies is how far it has studied the openings.
	plies int
	// moveMargin is the most that one move gives up for the sake of variety,
	// and gameMargin the most that all of them do.
	moveMargin, gameMargin engine.Score
}

func habitOf(level int) habit {
	plies := [...]int{1: 0, 2: 0, 3: 2, 4: 4, 5: 6, 6: 8, 7: 12}
	if level >= 1 && level < len(plies) {
		return habit{plies[level], 2 * engine.Disc, 3 * engine.Disc}
	}
	// Between strong players, two discs turn a draw into a loss.
	return habit{math.MaxInt, engine.Disc, 3 * engine.Disc / 2}
}

// Choose picks a book move for the side to move in g, at random among those
// near the best. It reports false when the engine should search instead. The
// level is that of an engine.Request; the errors are those of Moves.
func (b *Book) Choose(g *game.Game, level int, rng *rand.Rand) (Move, bool, error) {
	h := habitOf(level)
	moves, worth, err := b.lookUp(g.Position())
	if len(moves) == 0 || ply(g.Position()) >= h.plies {
		return Move{}, false, err
	}
	// An imported book may know a position's value but only its bad moves.
	best := moves[0].Score
	if best < engine.Score(worth)-trustMargin {
		return Move{}, false, nil
	}
	lost, err := b.lostByMover(g)
	if err != nil {
		return Move{}, false, err
	}
	margin := max(min(h.moveMargin, h.gameMargin-lost, best-worstScore), 0)
	return draw(slices.DeleteFunc(moves, func(m Move) bool { return m.Score < best-margin }), rng), true, nil
}

// draw picks one of the moves, which are best first. Each disc that a move
// gives up halves its chance.
func draw(moves []Move, rng *rand.Rand) (drawn Move) {
	total := 0.0
	for _, m := range moves {
		weight := math.Exp2((m.Score - moves[0].Score).Discs())
		if total += weight; rng.Float64()*total < weight {
			drawn = m
		}
	}
	return drawn
}

// lostByMover sums what the side to move has given up by its book moves so far.
func (b *Book) lostByMover(g *game.Game) (lost engine.Score, err error) {
	positions := g.Positions()
	for i, played := range g.Moves() {
		if positions[i].Side() != g.Position().Side() {
			continue
		}
		moves, err := b.Moves(positions[i])
		if err != nil {
			return 0, err
		}
		if at := slices.IndexFunc(moves, func(m Move) bool { return m.Square == played }); at >= 0 {
			lost += moves[0].Score - moves[at].Score
		}
	}
	return lost, nil
}
