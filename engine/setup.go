package engine

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"
)

// deepen sets the table and the workers up for a position that has a move, and searches it.
func (e *Engine) deepen(ctx context.Context, req Request, report func(Result)) (Result, error) {
	if req.Goal != BestMove {
		req.Limits = Limits{}
	}
	s := &e.search
	*s = deepening{
		root:    root{workers: e.workers, team: &e.team, moves: s.moves[:0], span: e.workers[0].maxScore()},
		request: req, empties: req.Position.Empties(), started: time.Now(),
		budget: newBudget(req, len(e.workers)), report: report, scored: s.scored,
	}
	if req.Goal == WinDrawLoss {
		s.span = 2 * Disc
	}
	if s.addMoves(); len(s.moves) == 0 {
		return Result{}, errors.New("none of the moves to search is legal")
	}
	s.top = min(max(req.Top, 1), len(s.moves))
	if err := e.table.beginSearch(e.tableBytes(s)); err != nil {
		return Result{}, fmt.Errorf("hash table: %w", err)
	}

	l := limit{cancelled: ctx.Done()}
	if req.Limits.Nodes > 0 {
		l.nodes = (req.Limits.Nodes-1)/uint64(len(e.workers)) + 1
	}
	if s.budget.most > 0 {
		l.deadline = s.started.Add(s.budget.most)
	}
	pruning := e.options.Pruning.under(req.Limits)
	if w := e.workers[0]; e.pruners[pruning] == nil && pruning != FullWidth {
		e.pruners[pruning] = newPruner(pruning, w.evaluator, w.rules.Size.Cells())
	}
	for _, w := range e.workers {
		w.limit, w.pruner, w.proving, w.nodes, w.nextPoll = l, e.pruners[pruning], s.willSolve(), 0, 0
	}
	defer e.team.dismiss()
	return s.run(), nil
}

// tableBytes returns how much of the table a search can fill.
func (e *Engine) tableBytes(s *deepening) float64 {
	limits, rules := s.request.Limits, s.request.Position.Rules()
	// Bytes for each node, with room for the searches that follow. The solver stores far fewer of its nodes.
	const midgameBytes, solverBytes = 8, 0.8
	size := midgameBytes * 100 * math.Pow(1.75, float64(limits.Depth))
	if limits.allowSolving(s.empties) {
		size = solverBytes * solveNodes(rules, s.empties)
	}
	if s.top > 1 {
		size *= 4
	}
	if limits.Nodes > 0 {
		size = min(size, midgameBytes*float64(limits.Nodes))
	}
	if s.budget.most > 0 {
		size = min(size, midgameBytes*s.budget.most.Seconds()*nominalSpeed()*float64(len(e.workers)))
	}
	return size
}
