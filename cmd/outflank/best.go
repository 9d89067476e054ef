package main

import (
	"context"

	"outflank/cmd/internal/problem"
	"outflank/engine"
)

func runBest(ctx context.Context, c *call) error {
	c.details = problemDetails + "\nWithout a limit, each gets one second. The book is never used."
	limits, level := c.addLimitFlags(), c.addLevelFlag(engine.FullStrength)
	problems := c.addProblemFlags()
	if err := c.parse(); err != nil {
		return err
	}
	if *limits == (engine.Limits{}) {
		limits.MoveTime = engine.DefaultMoveTime
	}
	if *level < engine.FullStrength && *problems.engine.seed != 0 {
		problems.engine.threads = 1 // each engine draws its own random numbers, so only one alone repeats
	}
	return problems.answer(ctx, c, problem.Question{Request: engine.Request{Limits: *limits, Level: *level}})
}
