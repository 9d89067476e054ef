package engine

import (
	"cmp"
	"context"
	"slices"

	"outflank/engine/board"
)

// FullStrength is the highest level, and what level 0 stands for.
const FullStrength = 8

// handicap is how a level falls short. It judges every move in the same flawed
// way and plays the one it likes best, so its errors are mostly small, and the
// large ones have a reason.
type handicap struct {
	// depth is how far it sees, and solveFrom the empties from which it counts to the end.
	depth, solveFrom int
	// greed is the share of its judgement that is the disc count just after its move.
	greed float64
}

// handicaps are evenly spaced in strength: TestLevelLadder in tests/ measures the steps.
var handicaps = [FullStrength]handicap{
	1: {depth: 1, solveFrom: 1, greed: 1},
	2: {depth: 1, solveFrom: 2, greed: 0.85},
	3: {depth: 1, solveFrom: 3, greed: 0.74},
	4: {depth: 2, solveFrom: 4, greed: 0.67},
	5: {depth: 2, solveFrom: 6, greed: 0.56},
	6: {depth: 3, solveFrom: 8, greed: 0.49},
	7: {depth: 4, solveFrom: 10, greed: 0.39},
}

const (
	// blur is the standard deviation, in discs, of a level's error on each move. It also makes games differ.
	blur = 2.0
	// antiInsight is the extra weight of the search in anti-reversi. Without it,
	// greed and blur leave the lower levels too close to each other there.
	antiInsight = 3.0
)

func isHandicapped(level int) bool { return level > 0 && level < FullStrength }

// LevelLimits narrows limits to what a level sees.
func LevelLimits(level int, limits Limits) Limits {
	if !isHandicapped(level) {
		return limits
	}
	h := handicaps[level]
	if limits.Depth > 0 {
		h.depth, h.solveFrom = min(h.depth, limits.Depth), min(h.solveFrom, max(limits.Depth, limits.SolveFrom))
	}
	limits.Depth, limits.SolveFrom = h.depth, h.solveFrom
	return limits
}

// searchAtLevel answers with the moves and scores that a handicapped level
// believes in. The request's own limits still hold, but a level needs so
// little time that they seldom matter.
func (e *Engine) searchAtLevel(ctx context.Context, req Request, report func(Result)) (Result, error) {
	e.Clear() // or it would see as far as the last hint did
	h, top := handicaps[req.Level], max(req.Top, 1)
	req.Limits, req.Level, req.Top = LevelLimits(req.Level, req.Limits), FullStrength, AllMoves
	result, err := e.Search(ctx, req, nil)
	if err != nil {
		return result, err
	}
	lines := result.Lines
	for i, line := range lines {
		if line.Proof != Exact {
			lines[i].Score = h.belief(req.Position, line, e.random.NormFloat64())
		}
	}
	// Equal exact scores go in any order.
	e.random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	result.Lines = lines[:min(top, len(lines))]
	if report != nil {
		report(result)
	}
	return result, nil
}

// belief returns what the level makes of a line, given a normal random number.
func (h handicap) belief(p board.Position, line Line, luck float64) Score {
	after, _ := p.Play(line.Move) // legal, since the search gave it
	lead, insight := float64(after.Count(p.Side())-after.Count(p.Side().Other())), 1-h.greed
	if p.Rules().Variant == board.Anti {
		lead, insight = -lead, insight*antiInsight
	}
	discs := (insight*line.Score.Discs() + h.greed*lead + blur*luck) / (insight + h.greed)
	bound := float64(p.Size().Cells())
	return Score(min(max(discs, -bound), bound) * float64(Disc))
}
