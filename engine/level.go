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
	// blur is the standard deviation, in discs, of its error on each move. It also makes games differ.
	blur float64
}

// handicaps are spaced evenly by TestLevelLadder.
var handicaps = [FullStrength]handicap{
	1: {depth: 1, solveFrom: 1, greed: 0.97, blur: 2},
	2: {depth: 1, solveFrom: 2, greed: 0.8, blur: 2},
	3: {depth: 1, solveFrom: 3, greed: 0.6, blur: 2},
	4: {depth: 2, solveFrom: 4, greed: 0.45, blur: 2},
	5: {depth: 2, solveFrom: 6, greed: 0.3, blur: 2},
	6: {depth: 3, solveFrom: 8, greed: 0.15, blur: 1.5},
	7: {depth: 4, solveFrom: 12, blur: 1},
}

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
	lines, bound := result.Lines, Score(req.Position.Size().Cells())*Disc
	for i, line := range lines {
		if line.Proof != Exact {
			belief := (1-h.greed)*line.Score.Discs() + h.greed*discLead(req.Position, line.Move) + h.blur*e.random.NormFloat64()
			lines[i].Score = min(max(Score(belief*float64(Disc)), -bound), bound)
		}
	}
	e.random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(b.Score, a.Score) })
	result.Lines = lines[:min(top, len(lines))]
	if report != nil {
		report(result)
	}
	return result, nil
}

// discLead is how far ahead the mover looks, by counting discs after a legal move.
func discLead(p board.Position, move board.Square) float64 {
	after, _ := p.Play(move)
	lead := after.Count(p.Side()) - after.Count(p.Side().Other())
	if p.Rules().Variant == board.Anti {
		lead = -lead
	}
	return float64(lead)
}
