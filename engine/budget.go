package engine

import (
	"math"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// budget is the time for one move.
type budget struct {
	// target is what a clock suggests spending, and 0 without one.
	target time.Duration
	// most is when the search is cut short, and 0 for never.
	most time.Duration
	// coversSolve is set when an exact solve should end well within the limits.
	coversSolve bool
	// steady counts the iterations since the best move last changed.
	steady int
}

// progress is how an iteration went.
type progress struct {
	draft   draft
	forced  bool
	changed bool  // the best move
	drop    Score // in the score
}

// nominalSpeed is the nodes a second that plans assume of one thread.
func nominalSpeed(rules board.Rules) float64 {
	speed := [...]float64{board.Plain: 8e6, board.AVX2: 16e6, board.AVX512: 25e6}[board.ActiveKernels()]
	if rules.Size != board.Size8 {
		return speed / 3
	}
	return speed
}

// solveNodes is the typical size of an exact solve. One in ten is three times as large.
func solveNodes(rules board.Rules, empties int) float64 {
	nodes := 1e6 * math.Exp(0.82*float64(empties-20))
	if rules != board.Othello() {
		return 5 * nodes
	}
	return nodes
}

func newBudget(req Request, threads int) budget {
	limits, rules, empties := req.Limits, req.Position.Rules(), req.Position.Empties()
	solveTime := func(empties int) float64 {
		return solveNodes(rules, empties) / (nominalSpeed(rules) * float64(threads)) * float64(time.Second)
	}
	var b budget
	if limits.Clock.Running {
		b = shareOfClock(limits.Clock, limits.Overhead, empties, solveTime)
	}
	if limits.MoveTime > 0 {
		if most := max(limits.MoveTime-limits.Overhead, limits.MoveTime/2, 1); b.most == 0 || most < b.most {
			b.most = most
		}
	}
	horizon := b.most
	if horizon == 0 {
		horizon = time.Second // an open search should soon have something good to show
	}
	b.coversSolve = 5*solveTime(empties) < float64(horizon) && (limits.Nodes == 0 || 5*solveNodes(rules, empties) < float64(limits.Nodes))
	return b
}

// shareOfClock spreads a clock over the moves until the game can be solved,
// and keeps some for the solve. The moves after it cost next to nothing.
func shareOfClock(c game.Clock, overhead time.Duration, empties int, solveTime func(int) float64) budget {
	ownMoves := (empties + 1) / 2
	due := ownMoves
	if c.MovesLeft > 0 {
		due = min(due, c.MovesLeft)
	}
	// Passes by the opponent can make for more moves than ownMoves.
	reserve := max(overhead+minMoveTime-c.Increment, 0) * time.Duration(due+due/8)
	usable := max(c.Left-reserve, 0)

	thinking := 1
	for thinking < due && solveTime(empties-2*thinking) > float64(usable/time.Duration(thinking+1)+c.Increment) {
		thinking++
	}
	// A solve gets three shares: after it, the result is certain.
	share := usable/time.Duration(min(thinking+2, due)) + c.Increment
	most := min(3*share, usable/2+c.Increment)
	if due == 1 {
		most = usable
	}
	if c.MovesLeft == 0 && c.PeriodMoves > 0 {
		extra := max(c.Period/time.Duration(c.PeriodMoves)-overhead, 0)
		share, most = share+extra, most+extra
	}
	// A tenth is left for the times that the system is slow to run us.
	most = max(min(most, (c.Available()-overhead)*9/10), 1)
	return budget{target: max(min(share, most), 1), most: most}
}

// minMoveTime is what even an instant move takes off a clock.
const minMoveTime = 200 * time.Microsecond

// allowsMore reports whether to start another iteration. The next takes about
// as long as all before it, so the last should start well short of the target.
func (b *budget) allowsMore(p progress, elapsed time.Duration) bool {
	if b.steady++; p.changed {
		b.steady = 0
	}
	switch {
	case b.target == 0:
		return true
	case p.forced:
		return p.draft < 4 || b.coversSolve
	case b.coversSolve:
		return true
	}
	share := [...]float64{1.2, 1, 0.85, 0.75, 0.65, 0.55}[min(b.steady, 5)]
	if p.drop > 2*Disc {
		share = max(share, 1.1)
	}
	return float64(elapsed) < share*float64(b.target)
}
