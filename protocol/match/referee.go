package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/match/client"
	"outflank/protocol/record"
)

// Why a game ended. All but the first are forfeits.
const (
	ReasonFinished = "finished"
	ReasonTime     = record.ReasonTime
	ReasonIllegal  = "illegal"
	ReasonCrash    = "crash" // also for a flood of output, or a refused command
	ReasonResigned = record.ReasonResigned
)

// fixture is a game to be played. The opening is shared, and not to be changed.
type fixture struct {
	slot    slot
	opening *game.Game
}

// referee plays one game at a time, and keeps its engines from one to the next.
type referee struct {
	config    *Config
	launchers [2]*client.Launcher
	engines   [2]*client.Engine // nil until needed, and after a forfeit
	warn      func(engine int, warnings []string)
	log       *zap.Logger
}

// forfeit is the fault that lost a side the game.
type forfeit struct {
	side  board.Color
	cause error
}

func (f *forfeit) reason() string {
	switch {
	case errors.Is(f.cause, client.ErrTimeout):
		return ReasonTime
	case errors.Is(f.cause, board.ErrIllegal):
		return ReasonIllegal
	case errors.Is(f.cause, client.ErrResigned):
		return ReasonResigned
	}
	return ReasonCrash
}

// bout is a game in play. Its arrays are indexed by colour.
type bout struct {
	record    record.Record
	engines   [2]*client.Engine
	clocks    client.Clocks
	moves     [2]int
	wall, cpu [2]time.Duration
}

func (r *referee) close() {
	for _, e := range r.engines {
		if e != nil {
			e.Close()
		}
	}
}

// seed is positive and fits any engine's integers. It differs for each side of each game.
func (r *referee) seed(s slot, side board.Color) uint32 {
	return 1 + rand.New(rand.NewPCG(r.config.Seed, 1+2*uint64(s)+uint64(side))).Uint32N(1<<31-1)
}

// play returns an error only if the match cannot go on.
func (r *referee) play(ctx context.Context, f fixture) (Entry, error) {
	b := &bout{record: record.Record{Game: f.opening.Clone()}}
	for side := range board.Vacant {
		i := f.slot.engine(side)
		if err := r.launch(ctx, i, r.seed(f.slot, side)); err != nil {
			return Entry{}, err
		}
		b.engines[side] = r.engines[i]
	}
	fault := r.setUp(b, f.slot)
	if fault == nil {
		fault = r.playOut(b)
	}
	if err := ctx.Err(); err != nil {
		return Entry{}, err // it was not the engine's fault
	}
	if fault != nil {
		r.engines[f.slot.engine(fault.side)] = nil
		b.engines[fault.side].Kill()
	}
	return r.entry(b, f, fault), nil
}

func (r *referee) launch(ctx context.Context, i int, seed uint32) (err error) {
	if r.engines[i] != nil {
		return nil
	}
	name := r.config.Engines[i].Name
	r.engines[i], err = r.launchers[i].Launch(ctx, seed, r.config.StartTimeout, r.log.Named(name))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("engine %s cannot start: %w", name, err)
	}
	r.warn(i, r.engines[i].Warnings)
	return nil
}

func (r *referee) setUp(b *bout, s slot) *forfeit {
	for side := range board.Vacant {
		var err error
		if b.clocks[side], err = b.engines[side].NewGame(b.record.Game, r.seed(s, side), r.config.HangTimeout); err != nil {
			return &forfeit{side, err}
		}
	}
	return nil
}

// playOut plays from the opening to the end of the game, or to a fault.
func (r *referee) playOut(b *bout) *forfeit {
	for side, e := range b.engines {
		before := e.CPUTime()
		defer func() { b.cpu[side] = max(e.CPUTime()-before, 0) }()
	}
	g := b.record.Game
	for !g.Position().Over() {
		if g.Position().MustPass() {
			_ = g.Play(board.Pass) // which is legal
		}
		side := g.Position().Side()
		if err := r.playMove(b, side); err != nil {
			return &forfeit{side, err}
		}
	}
	return nil
}

func (r *referee) playMove(b *bout, side board.Color) error {
	limit := r.config.HangTimeout
	if allowance, limited := b.engines[side].Allowance(b.clocks[side]); limited {
		limit = allowance + r.config.TimeMargin
	}
	move, note, err := b.engines[side].Think(b.record.Game, b.clocks, limit)
	b.wall[side] += note.Time
	// A clock may go below zero, or the margin would be a gift on every move.
	b.clocks[side].Left += b.clocks[side].Increment - note.Time
	if err == nil {
		err = b.record.Game.Play(move)
	}
	if err == nil {
		b.record.Annotate(note)
		b.moves[side]++
	}
	return err
}

func (r *referee) entry(b *bout, f fixture, fault *forfeit) Entry {
	entry := Entry{
		Version: journalVersion, JSONGame: b.record.JSON(),
		Seed: r.config.Seed, Pair: f.slot.pair() + 1, Game: int(f.slot) + 1, OpeningMoves: len(f.opening.Moves()),
	}
	entry.Black = r.config.Engines[f.slot.engine(board.Black)].Name
	entry.White = r.config.Engines[f.slot.engine(board.White)].Name
	entry.Reason, entry.EngineMoves = ReasonFinished, b.moves
	for side := range board.Vacant {
		entry.WallSeconds[side], entry.CPUSeconds[side] = b.wall[side].Seconds(), b.cpu[side].Seconds()
	}
	if fault != nil {
		result := r.config.Table.Rules.Size.Cells()
		if fault.side == board.Black {
			result = -result
		}
		entry.Result, entry.Reason, entry.Fault = &result, fault.reason(), fault.cause.Error()
		if entry.Reason == ReasonCrash {
			entry.LastOutput = b.engines[fault.side].LastOutput()
		}
	}
	return entry
}
