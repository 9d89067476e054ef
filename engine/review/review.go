package review

import (
	"cmp"
	"context"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// Grade sorts moves by what they gave away.
type Grade uint8

// The grades, best first.
const (
	// Best moves lose nothing.
	Best Grade = iota
	// Good moves lose less than MistakeLoss.
	Good
	// Mistake moves lose less than BlunderLoss.
	Mistake
	// Blunder moves lose BlunderLoss or more.
	Blunder
)

// The least that a Mistake and a Blunder lose. Estimates are off by a disc or
// two, so a smaller loss is no proof of a fault.
const (
	MistakeLoss = 4 * engine.Disc
	BlunderLoss = 10 * engine.Disc
)

// Move is the Step of a position in which a disc was placed.
type Move struct {
	Step
	// Ply counts the discs placed in the game, from 1.
	Ply int
}

// Grade says how bad the move was.
func (m Move) Grade() Grade {
	switch loss := m.Loss(); {
	case loss >= BlunderLoss:
		return Blunder
	case loss >= MistakeLoss:
		return Mistake
	case loss > 0:
		return Good
	}
	return Best
}

// Review holds a game's moves in the order of play, without its passes.
type Review []Move

// Game reviews a whole game. It calls progress, if not nil, after each move.
func Game(ctx context.Context, s Searcher, g *game.Game, limits engine.Limits, progress func()) (Review, error) {
	var moves Review
	for step, err := range Backwards(ctx, s, g, limits) {
		if err != nil {
			return nil, err
		}
		if move := step.Played.Move; move == board.Pass || move == board.NoMove {
			continue
		}
		moves = append(moves, Move{Step: step, Ply: g.Start().Empties() - step.Position.Empties() + 1})
		if progress != nil {
			progress()
		}
	}
	slices.Reverse(moves)
	return moves, nil
}

// Costliest returns up to n mistakes and blunders, the worst first.
func (r Review) Costliest(n int) []Move {
	faults := slices.DeleteFunc(slices.Clone(r), func(m Move) bool { return m.Grade() < Mistake })
	slices.SortStableFunc(faults, func(a, b Move) int { return cmp.Compare(b.Loss(), a.Loss()) })
	return faults[:min(n, len(faults))]
}

// Summary sums up one side's play.
type Summary struct {
	Moves, BestMoves, Mistakes, Blunders int
	// Loss is what all the moves gave away, and ExactLoss the proven part of it.
	Loss, ExactLoss engine.Score
}

// MeanLoss returns the Loss of an average move.
func (s Summary) MeanLoss() engine.Score { return s.Loss / engine.Score(max(s.Moves, 1)) }

// Summary sums up the moves of one side.
func (r Review) Summary(side board.Color) Summary {
	var sum Summary
	for _, move := range r {
		if move.Position.Side() != side {
			continue
		}
		sum.Moves++
		switch move.Grade() {
		case Best:
			sum.BestMoves++
		case Mistake:
			sum.Mistakes++
		case Blunder:
			sum.Blunders++
		}
		sum.Loss += move.Loss()
		if move.Exact() {
			sum.ExactLoss += move.Loss()
		}
	}
	return sum
}
