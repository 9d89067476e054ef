package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/charmbracelet/lipgloss"

	"outflank/cmd/internal/batch"
	"outflank/cmd/internal/report"
	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/review"
	"outflank/eval"
	"outflank/protocol/record"
)

const analyzeDetails = `Games come from the files, from --position, or else from stdin. Without a limit, a game takes a few
seconds and its ending is solved: the last 20 moves or more on 8x8. The book is never used.`

func runAnalyze(ctx context.Context, c *call) error {
	c.details = analyzeDetails
	var selection report.Selection
	c.flags.Var(newValue(&selection.Number, between(1, math.MaxInt32)), "game", "review only game `N` of the input")
	c.flags.StringVar(&selection.Player, "player", "", "review only the games of the player with `NAME` in their name")
	limits, level := c.addLimitFlags(), c.addLevelFlag(engine.FullStrength)
	solveFrom := 0
	c.flags.Var(newValue(&solveFrom, between(1, board.Size10.Cells())), "solve-from",
		"look to the end of the game from `N` empty squares, whatever the depth")
	asJSON, files := c.addJSONFlag(), c.addReviewFiles()
	input, engines := c.addInputFlags(), c.addEngineFlags(allCores())
	c.acceptNoBook()
	if err := c.parse(); err != nil {
		return err
	}
	*limits = engine.LevelLimits(*level, *limits)
	limits.SolveFrom = cmp.Or(solveFrom, limits.SolveFrom)
	weights, err := eval.Open(engines.weights)
	if err != nil {
		return err
	}
	if err := files.open(input); err != nil {
		return err
	}

	progress := view.NewProgress(c.stderr, "moves", 0)
	defer progress.Close()
	out, colors := bufio.NewWriter(progress.Around(c.stdout)), lipgloss.NewRenderer(c.stdout)
	err = batch.Loop[report.Game, report.Game]{
		Options:   engines.options(),
		NewEngine: func(opts engine.Options) *engine.Engine { return engine.New(opts, weights) },
		Large:     func(report.Game) bool { return true },
		Work: func(ctx context.Context, eng *engine.Engine, g report.Game) report.Game {
			if g.Err == nil {
				g.Review, g.Err = reviewRecord(ctx, eng, g.Record, *limits, progress)
			}
			return g
		},
		Emit: func(g report.Game) error {
			if g.Err != nil {
				progress.Aside(func() { c.complain(g.Err) })
			} else if err := files.add(g); err != nil {
				return err
			}
			if *asJSON {
				return g.WriteJSON(out)
			}
			return g.WriteText(out, colors)
		},
		Flush: out.Flush,
	}.Run(ctx, selection.Games(input.records(ctx)))
	if err != nil {
		return err
	}
	return files.commit()
}

func reviewRecord(
	ctx context.Context, eng *engine.Engine, r *record.Record, limits engine.Limits, progress *view.Progress,
) (review.Review, error) {
	if limits == (engine.Limits{SolveFrom: limits.SolveFrom}) {
		usual := review.DefaultLimits(r.Game.Start().Rules())
		limits = engine.Limits{Depth: usual.Depth, SolveFrom: cmp.Or(limits.SolveFrom, usual.SolveFrom)}
	}
	moves, err := review.Game(ctx, eng, r.Game, limits, func() { progress.Add(1) })
	if err == nil && len(moves) == 0 {
		err = errors.New("there are no moves to review: 'outflank best' judges a position")
	}
	if err != nil {
		return nil, &record.Error{Source: r.Source, Err: err}
	}
	return moves, nil
}
