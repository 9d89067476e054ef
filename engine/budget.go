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

// minMoveTime is what even an instant move takes off a clock. Half of it goes
// to the search, which solves ten empties in that.
const minMoveTime = 200 * time.Microsecond

// nominalSpeed is the nodes a second that plans assume of one thread.
func nominalSpeed() float64 {
	return [...]float64{board.Plain: 4e6, board.AVX2: 8e6, board.AVX512: 11e6}[board.ActiveKernels()]
}

// solveNodes is a size that nine in ten exact solves stay under.
func solveNodes(rules board.Rules, empties int) float64 {
	nodes := 6.5e5 * math.Exp(0.73*float64(empties-20))
	if rules != board.Othello() {
		return 6 * nodes
	}
	return nodes
}

func newBudget(req Request, threads int) budget {
	limits, rules, empties := req.Limits, req.Position.Rules(), req.Position.Empties()
	solveTime := func(empties int) float64 {
		return solveNodes(rules, empties) / (nominalSpeed() * float64(threads)) * float64(time.Second)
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
	b.coversSolve = 2*solveTime(empties) < float64(horizon) &&
		(limits.Nodes == 0 || 2*solveNodes(rules, empties) < float64(limits.Nodes))
	return b
}

// stake is how much a move gains from twice the time, and so its share of the
// clock: twice as much in the endgame, where a search can see the result.
func stake(empties int) float64 {
	return min(max(1+float64(40-empties)/12, 0.8), 2.2)
}

// cushion is never planned with. Increments would otherwise let a clock run
// down to one of them, where the first stall of a busy system loses the game.
func cushion(increment time.Duration) time.Duration { return min(5*increment, 200*time.Millisecond) }

// shareOfClock divides a clock among the moves that it must last, by their
// stakes. A move that can be solved for less than its share gets only that.
func shareOfClock(c game.Clock, overhead time.Duration, empties int, solveTime func(int) float64) budget {
	due := (empties + 1) / 2
	if c.MovesLeft > 0 {
		due = min(due, c.MovesLeft)
	}
	// The opponent's passes can make for more moves than that.
	owed := max(overhead+minMoveTime-c.Increment, 0) * time.Duration(due+due/8)
	usable := max(c.Left-owed-cushion(c.Increment), 0)
	income := max(c.Increment-overhead-minMoveTime, 0)

	fund, stakes := float64(usable+income*time.Duration(due-1)), 0.0
	for move := range due {
		stakes += stake(empties - 2*move)
	}
	for move := due - 1; move > 0; move-- {
		later := empties - 2*move
		cost := max(solveTime(later), float64(income)) // the last increments come too late to use
		if solveTime(later) > fund*stake(later)/stakes {
			break
		}
		fund, stakes = fund-cost, stakes-stake(later)
	}
	target := time.Duration(fund * stake(empties) / stakes)
	most := min(3*target, usable*2/3+income)
	if due == 1 {
		most = usable
	}
	if c.MovesLeft == 0 && c.PeriodMoves > 0 {
		extra := max(c.Period/time.Duration(c.PeriodMoves)-overhead, 0)
		target, most = target+extra, most+extra
	}
	// A tenth is left for the times that the system is slow to run us.
	most = max(min(most, (c.Available()-overhead)*9/10), minMoveTime/2)
	return budget{target: max(min(target, most), minMoveTime/2), most: most}
}

// allowsMore reports whether to start another iteration. One that starts is
// usually finished, so the last has to start short of the target: the sooner,
// the longer the best move has stood.
func (b *budget) allowsMore(p progress, elapsed time.Duration) bool {
	if b.steady++; p.changed {
		b.steady = 0
	}
	switch {
	case b.target == 0 || b.coversSolve:
		return true
	case p.forced:
		return p.draft < 4
	}
	share := [...]float64{1.3, 1.1, 0.9, 0.75, 0.65, 0.55}[min(b.steady, 5)]
	if p.drop > 2*Disc {
		share = max(share, 1.1)
	}
	return float64(elapsed) < share*float64(b.target)
}
