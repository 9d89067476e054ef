// Package problem puts a position to the engine, and holds the answer against
// the scores that the position's file gives.
package problem

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/protocol/record"
)

// Problem is the last position of a record, or the reason that there is none.
type Problem struct {
	Source   record.Source
	Position board.Position
	Expected []record.MoveScore
	Err      error
}

// New takes what a record.Reader yields.
func New(r *record.Record, err error) Problem {
	if err == nil {
		return Problem{Source: r.Source, Position: r.Game.Position(), Expected: r.Expected}
	}
	if bad, ok := errors.AsType[*record.Error](err); ok {
		return Problem{Source: bad.Source, Err: bad.Err}
	}
	return Problem{Err: err}
}

// Question is what is asked of every problem.
type Question struct {
	// Request has no Position.
	Request engine.Request
	// Timeout, unless zero, is when a search is given up.
	Timeout time.Duration
}

// Answer is a problem with its result, unless Err is set.
type Answer struct {
	Problem
	engine.Result
	// Disagreement says how a proof contradicts the file, if it does.
	Disagreement string
}

// Searches below these sizes take a few milliseconds, too little to share between threads.
const (
	largeEmpties  = 18
	largeDepth    = 12
	largeNodes    = 1_000_000
	largeMoveTime = 20 * time.Millisecond
)

// Large reports whether a problem is worth several threads.
func (q Question) Large(p Problem) bool {
	limits := engine.LevelLimits(q.Request.Level, q.Request.Limits)
	return p.Err == nil && p.Position.Empties() >= largeEmpties &&
		cmp.Or(limits.Depth, largeDepth) >= largeDepth &&
		cmp.Or(limits.Nodes, largeNodes) >= largeNodes &&
		cmp.Or(limits.MoveTime, largeMoveTime) >= largeMoveTime
}

// Ask searches a problem, and passes each iteration to report unless that is nil.
func (q Question) Ask(ctx context.Context, eng *engine.Engine, p Problem, report func(engine.Result)) Answer {
	a := Answer{Problem: p}
	if a.Err != nil {
		return a
	}
	if q.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, q.Timeout)
		defer cancel()
	}
	req := q.Request
	req.Position = p.Position
	a.Result, a.Err = eng.Search(ctx, req, report)
	if a.Err == nil && req.Goal != engine.BestMove && len(p.Expected) > 0 {
		a.Disagreement, a.Err = a.check(ctx, eng, req)
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		a.Disagreement, a.Err = "", fmt.Errorf("timeout: not solved within %s", q.Timeout)
	}
	return a
}

// expectedBest returns the first of the file's best moves. The file must give one.
func (p Problem) expectedBest() record.MoveScore {
	return slices.MaxFunc(p.Expected, func(a, b record.MoveScore) int { return a.Score - b.Score })
}

// expectedScore returns the file's score for a move, if it gives one.
func (p Problem) expectedScore(move board.Square) (score int, ok bool) {
	for _, expected := range p.Expected {
		if expected.Move == move {
			return expected.Score, true
		}
	}
	return 0, false
}

// check returns the first claim of the file that the proven lines refute.
func (a Answer) check(ctx context.Context, eng *engine.Engine, req engine.Request) (string, error) {
	spell := func(score engine.Score) string {
		if req.Goal == engine.WinDrawLoss {
			return "a " + Outcome(score)
		}
		return fmt.Sprintf("%+d", score/engine.Disc)
	}
	refute := func(subject string, got engine.Score, discs int) string {
		if got, want := spell(got), spell(engine.Score(discs)*engine.Disc); got != want {
			return fmt.Sprintf("%s is %s, but the file says %s", subject, got, want)
		}
		return ""
	}

	best := a.expectedBest()
	text := refute("the score", a.Best().Score, best.Score)
	for _, line := range a.Lines {
		if score, listed := a.expectedScore(line.Move); listed {
			text = cmp.Or(text, refute(line.Move.String(), line.Score, score))
		}
	}
	if _, listed := a.expectedScore(a.Best().Move); listed || text != "" || best.Move == board.NoMove || a.Position.Over() {
		return text, nil
	}
	// The file passes over our move, so only a search can tell whether its own is as good.
	if _, err := a.Position.Play(best.Move); err != nil {
		return "the file gives an " + err.Error(), nil
	}
	req.Top, req.Only = 0, []board.Square{best.Move}
	theirs, err := eng.Search(ctx, req, nil)
	if err != nil {
		return "", err
	}
	return refute(best.Move.String(), theirs.Best().Score, best.Score), nil
}

// Outcome returns "win", "draw" or "loss".
func Outcome(score engine.Score) string {
	return [...]string{"loss", "draw", "win"}[1+cmp.Compare(score, 0)]
}
