package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/eval"
	"outflank/protocol/match/client"
	"outflank/protocol/record"
)

const (
	// DefaultOpeningPlies is the length of a drawn opening, and of one cut from a whole game.
	DefaultOpeningPlies = 8
	// An opening is balanced if a search of balanceDepth scores it within balanceMargin.
	balanceDepth  = 4
	balanceMargin = 2 * engine.Disc
	// After this many draws in a row have failed, openings get a move longer.
	drawsPerLength = 400
)

// OpeningList collects the openings in a file.
type OpeningList struct {
	// Plies, if positive, is where each record is cut. Otherwise only whole
	// games are cut, at DefaultOpeningPlies.
	Plies int
	// Games reach distinct positions under the same rules.
	Games []*game.Game

	seen map[board.Position]bool
}

// Add takes a record's opening, unless the list has one that ends alike.
func (l *OpeningList) Add(r *record.Record) error {
	g, plies := r.Game, l.Plies
	if plies <= 0 && r.Outcome().Known != record.NoResult {
		plies = DefaultOpeningPlies
	}
	if plies > 0 && plies < len(g.Moves()) {
		g.Rewind(plies)
	}
	switch p := g.Position(); {
	case p.Over():
		return errors.New("this is no opening: the game is over")
	case len(l.Games) > 0 && p.Rules() != l.Games[0].Start().Rules():
		return fmt.Errorf("this opening is %s, but the first is %s", p.Rules(), l.Games[0].Start().Rules())
	case !l.seen[p]:
		if l.seen == nil {
			l.seen = map[board.Position]bool{}
		}
		l.seen[p], l.Games = true, append(l.Games, g.Clone())
	}
	return nil
}

// dealer gives each pair of games its opening. A drawn one depends on the seed
// and the pair's number alone, so shards and resumed runs agree on it.
type dealer struct {
	listed []*game.Game

	table client.Table
	plies int
	rng   *rand.Rand
	judge *engine.Engine
	seen  map[board.Position]bool
	drawn int
	last  *game.Game
}

func newDealer(config Config) *dealer {
	return &dealer{
		listed: config.Openings, table: config.Table, plies: config.OpeningPlies,
		rng: rand.New(rand.NewPCG(config.Seed, 0)), judge: engine.New(engine.Options{HashMB: 1}, eval.Embedded),
		seen: map[board.Position]bool{},
	}
}

func (d *dealer) close() { d.judge.Close() }

// opening takes the pairs' numbers in rising order.
func (d *dealer) opening(ctx context.Context, pair int) (_ *game.Game, err error) {
	if len(d.listed) > 0 {
		return d.listed[pair%len(d.listed)], nil
	}
	for ; d.drawn <= pair; d.drawn++ {
		if d.last, err = d.draw(ctx); err != nil {
			return nil, fmt.Errorf("drawing an opening: %w", err)
		}
	}
	return d.last, nil
}

// draw returns a balanced opening unlike any before it, even when turned or mirrored.
func (d *dealer) draw(ctx context.Context) (*game.Game, error) {
	for failed := 1; ctx.Err() == nil; failed++ {
		g := game.New(d.table.Start.Position(d.table.Rules, d.rng))
		if d.plies == 0 {
			return g, nil
		}
		for len(g.Moves()) < d.plies && g.Position().CanMove() {
			moves := g.Position().Moves()
			_ = g.Play(moves[d.rng.IntN(len(moves))]) // which is legal
		}
		if key, _ := g.Position().Canonical(); !d.seen[key] && key.CanMove() {
			d.seen[key] = true
			d.judge.Clear()
			result, err := d.judge.Search(ctx, engine.Request{Position: key, Limits: engine.Limits{Depth: balanceDepth}}, nil)
			if err != nil {
				return nil, err
			}
			if score := result.Best().Score; max(score, -score) <= balanceMargin {
				return g, nil
			}
		}
		if failed%drawsPerLength == 0 {
			d.plies++
		}
	}
	return nil, ctx.Err()
}
