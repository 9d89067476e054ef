package main

import (
	"context"

	"outflank/cmd/internal/problem"
	"outflank/engine"
)

func runSolve(ctx context.Context, c *call) error {
	c.details = problemDetails + "\nAn answer that contradicts the scores in its file is reported, and the exit status is 1."
	question := problem.Question{Request: engine.Request{Goal: engine.ExactScore}}
	wld := c.flags.Bool("wld", false, "prove only whether it is a win, a draw or a loss")
	c.flags.Var(newValue(&question.Timeout, parseTimeLimit), "timeout",
		"give up on a position after `TIME`: 250ms, 2s, or a number of seconds")
	problems := c.addProblemFlags()
	if err := c.parse(); err != nil {
		return err
	}
	if *wld {
		question.Request.Goal = engine.WinDrawLoss
	}
	return problems.answer(ctx, c, question)
}
