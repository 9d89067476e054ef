// Package review scores each move of a game against the best one there was.
package review

import (
	"context"
	"iter"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// Searcher is what a review needs of an engine.
type Searcher interface {
	Search(ctx context.Context, req engine.Request, report func(engine.Result)) (engine.Result, error)
}

// Step is the verdict on one position of a game. Its scores are for the side to move.
type Step struct {
	// Index counts the moves that led to Position, passes included.
	Index    int
	Position board.Position
	// Best never scores below Played, and is Played when no move is better.
	Best engine.Line
	// Played is the game's move. In the last position its Move is board.NoMove.
	Played engine.Line
}

// Loss returns what the move gave away.
func (s Step) Loss() engine.Score { return s.Best.Score - s.Played.Score }

// Exact reports whether both scores are proven.
func (s Step) Exact() bool { return s.Best.Proof == engine.Exact && s.Played.Proof == engine.Exact }

// ForBlack turns a score for the side to move into Black's.
func (s Step) ForBlack(score engine.Score) engine.Score {
	if s.Position.Side() == board.White {
		return -score
	}
	return score
}

// DefaultLimits review a game in a few seconds, with as much of it exact as that allows.
func DefaultLimits(rules board.Rules) engine.Limits {
	switch {
	case rules.Size == board.Size10:
		return engine.Limits{Depth: 8, SolveFrom: 16}
	case rules.Variant == board.Anti:
		return engine.Limits{Depth: 12, SolveFrom: 20}
	}
	return engine.Limits{Depth: 14, SolveFrom: 22}
}

// Backwards yields a Step for every position of a game, from the last to the
// first: that way each search finds the results of the one before in the
// engine's table. The limits hold for each search, and a position takes up to
// two. It ends after an error, which is ctx's if that has ended.
func Backwards(ctx context.Context, s Searcher, g *game.Game, limits engine.Limits) iter.Seq2[Step, error] {
	return func(yield func(Step, error) bool) {
		moves := append(slices.Clone(g.Moves()), board.NoMove)
		var reply engine.Line
		for i, position := range slices.Backward(g.Positions()) {
			step := Step{Index: i, Position: position}
			var err error
			step.Best, step.Played, err = compare(ctx, s, engine.Request{Position: position, Limits: limits}, moves[i], reply)
			if err == nil {
				err = ctx.Err()
			}
			if !yield(step, err) || err != nil {
				return
			}
			reply = step.Best
		}
	}
}

// compare scores the best move and the given one, to which reply is the best answer.
func compare(
	ctx context.Context, s Searcher, req engine.Request, move board.Square, reply engine.Line,
) (best, played engine.Line, err error) {
	forced := move != board.NoMove && len(req.Position.Moves()) <= 1
	played = engine.Line{Move: move, Score: -reply.Score, Proof: reply.Proof, PV: append([]board.Square{move}, reply.PV...)}
	if forced {
		return played, played, nil
	}
	result, err := s.Search(ctx, req, nil)
	if err != nil {
		return best, played, err
	}
	best = result.Best()
	switch {
	case move == board.NoMove:
		return best, engine.Line{Move: move, Score: best.Score, Proof: best.Proof}, nil
	case move == best.Move:
		return best, best, nil
	case best.Proof != engine.Exact || reply.Proof != engine.Exact:
		// Estimates compare fairly only at one depth.
		req.Only, req.Limits.Depth = []board.Square{move}, result.Depth
		if result, err = s.Search(ctx, req, nil); err != nil {
			return best, played, err
		}
		played = result.Best()
	}
	if best.Proof == engine.Exact && played.Proof != engine.Exact {
		played.Score = min(played.Score, best.Score) // no estimate outweighs a proof
	} else if played.Score >= best.Score || mirrored(req.Position, best.Move, move) {
		best = played
	}
	return best, played, nil
}

// mirrored reports whether two legal moves differ only by a symmetry of the
// board, as the four first moves do. A selective search may still score them apart.
func mirrored(p board.Position, a, b board.Square) bool {
	outcome := func(move board.Square) board.Position {
		after, _ := p.Play(move)
		after, _ = after.Canonical()
		return after
	}
	return outcome(a) == outcome(b)
}
