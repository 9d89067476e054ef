// Package bench is a fixed workload of midgame searches and exact solves.
package bench

import (
	"cmp"
	"context"
	"math/rand/v2"

	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/engine/board"
)

// workload is how deep a game is searched, and from how many empties it is solved.
type workload struct{ depth, empties int }

const gameCount = 16

// workloadFor sizes the work to about a second for each half.
func workloadFor(rules board.Rules) workload {
	switch {
	case rules == board.Othello():
		return workload{depth: 14, empties: 19}
	case rules.Size == board.Size8:
		return workload{depth: 12, empties: 16}
	}
	return workload{depth: 10, empties: 15}
}

// Figures are the size and speed of some searches.
type Figures struct {
	Positions  int     `json:"positions"`
	Nodes      uint64  `json:"nodes"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	// Speed is in nodes a CPU second, which other work on the machine disturbs least.
	Speed uint64 `json:"nodes_per_second"`
}

func newFigures(positions int, nodes uint64, cost view.Cost) Figures {
	return Figures{positions, nodes, view.Seconds(cost.Wall), view.Seconds(cost.CPU), view.Speed(nodes, cost.CPU)}
}

// Report has the figures of the whole workload, and of its halves.
type Report struct {
	Figures
	Midgame Figures `json:"midgame"`
	Endgame Figures `json:"endgame"`
}

// Run does the workload of a game.
func Run(ctx context.Context, eng *engine.Engine, rules board.Rules) (report Report, err error) {
	work := workloadFor(rules)
	var searches, solves []engine.Request
	rng := rand.New(rand.NewPCG(1, 2))
	for game := range gameCount {
		// The searches are spread from a fifth to a half of the way through the game.
		discs := rules.Size.Cells() * (2*gameCount + 3*game) / (10 * gameCount)
		searches = append(searches, engine.Request{
			Position: position(rules, rules.Size.Cells()-discs, rng), Limits: engine.Limits{Depth: work.depth},
		})
		solves = append(solves, engine.Request{Position: position(rules, work.empties, rng), Goal: engine.ExactScore})
	}
	if err := eng.Prepare(rules); err != nil {
		return report, err
	}
	cost := view.Stopwatch()
	if report.Midgame, err = measure(ctx, eng, searches); err != nil {
		return report, err
	}
	report.Endgame, err = measure(ctx, eng, solves)
	report.Figures = newFigures(len(searches)+len(solves), report.Midgame.Nodes+report.Endgame.Nodes, cost())
	return report, err
}

func measure(ctx context.Context, eng *engine.Engine, requests []engine.Request) (Figures, error) {
	var nodes uint64
	cost := view.Stopwatch()
	for _, req := range requests {
		eng.Clear()
		result, err := eng.Search(ctx, req, nil)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Figures{}, err
		}
		nodes += result.Nodes
	}
	return newFigures(len(requests), nodes, cost()), nil
}

// position plays from the start until so many squares are empty. It owes
// nothing to the engine, so new weights or a new search meet the same positions.
func position(rules board.Rules, empties int, rng *rand.Rand) board.Position {
	p := board.Initial(rules)
	for p.Empties() > empties || !p.CanMove() {
		if p.CanMove() {
			p = quietMove(p, rng)
		} else {
			p = board.Initial(rules) // a game with a pass so early is lopsided
		}
	}
	return p
}

// quietMove plays a move that leaves few replies, as people do.
func quietMove(p board.Position, rng *rand.Rand) (best board.Position) {
	const noise = 4 // in replies
	least := p.Size().Cells() + noise
	for _, move := range p.Moves() {
		next, _ := p.Play(move) // legal
		if cost := len(next.Moves()) + rng.IntN(noise); cost < least {
			best, least = next, cost
		}
	}
	return best
}
