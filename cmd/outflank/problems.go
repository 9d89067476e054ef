package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"outflank/cmd/internal/batch"
	"outflank/cmd/internal/problem"
	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/eval"
)

const problemDetails = `Positions come from the files, from --position, or else from stdin: boards, move lists, or
games, of which the last position is taken. Answers come in input order, each as soon as it is known.`

// problemFlags are what solve and best share.
type problemFlags struct {
	top           *int
	json, summary *bool
	input         *inputFlags
	engine        *engineFlags
}

func (c *call) addProblemFlags() *problemFlags {
	c.acceptNoBook()
	return &problemFlags{
		top:     c.addTopFlag(),
		json:    c.addJSONFlag(),
		summary: c.flags.Bool("summary", false, "with --json, end with a line of totals"),
		input:   c.addInputFlags(),
		engine:  c.addEngineFlags(allCores()),
	}
}

// answer puts the question to every position of the input, and prints the answers.
func (f *problemFlags) answer(ctx context.Context, c *call, question problem.Question) error {
	question.Request.Top = *f.top
	weights, err := eval.Open(f.engine.weights)
	if err != nil {
		return err
	}
	var format problem.Format = problem.Table{Question: question}
	if *f.json {
		format = problem.JSON{Question: question}
	}
	screen := c.stderr
	if slices.Contains(f.input.paths(), "-") && view.IsTerminal(c.stdin) {
		screen = nil // a bar would get in the way of typing
	}
	progress := view.NewProgress(screen, "positions", 0)
	defer progress.Close()
	printer := problem.NewPrinter(bufio.NewWriterSize(progress.Around(c.stdout), 64<<10), format, func(err error) {
		progress.Aside(func() { c.complain(err) })
	})

	err = batch.Loop[problem.Problem, problem.Row]{
		Options:   f.engine.options(),
		NewEngine: func(opts engine.Options) *engine.Engine { return engine.New(opts, weights) },
		Large:     question.Large,
		Work: func(ctx context.Context, eng *engine.Engine, p problem.Problem) problem.Row {
			defer progress.Add(1)
			return printer.Prepare(question.Ask(ctx, eng, p, describeSearch(progress, p, question)))
		},
		Emit:  printer.Print,
		Flush: printer.Flush,
	}.Run(ctx, f.problems(ctx, progress))
	if !*f.json || *f.summary {
		err = cmp.Or(err, printer.PrintSummary())
	}
	return err
}

// problems yields the input, and tells the bar its length once that is known.
func (f *problemFlags) problems(ctx context.Context, progress *view.Progress) iter.Seq[problem.Problem] {
	return func(yield func(problem.Problem) bool) {
		var count int64
		for r, err := range f.input.records(ctx) {
			if count++; !yield(problem.New(r, err)) {
				return
			}
		}
		progress.SetTotal(count)
	}
}

// describeSearch returns the callback that shows on the bar how far a long search has got.
func describeSearch(progress *view.Progress, p problem.Problem, question problem.Question) func(engine.Result) {
	if !progress.Visible() || !question.Large(p) {
		return nil
	}
	return func(r engine.Result) {
		progress.Describe(fmt.Sprintf("%s %s at depth %s", r.Best().Move, r.Best().ScoreText(), problem.DepthText(r)))
	}
}
