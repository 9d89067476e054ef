package main

import (
	"context"

	"outflank/cmd/internal/play"
	"outflank/cmd/internal/view"
	"outflank/engine/board"
)

// friendlyLevel is the level of play without --level: one that a casual player can beat.
const friendlyLevel = 3

func runPlay(ctx context.Context, c *call) error {
	c.details = "At the prompt:\n" + play.Help
	config := play.Config{Echo: !view.IsTerminal(c.stdin)}
	color := "black"
	c.flags.Var(newValue(&color, parseColorChoice), "color", "play as `SIDE` black, which moves first, white, or random")
	level := c.addLevelFlag(friendlyLevel)
	c.flags.Func("tc", "give each side the clock `MAIN[+INCREMENT]`, such as 5m or 3m+2s", func(text string) (err error) {
		config.TimeControl, err = parseTimeControl(text)
		return err
	})
	limits, position, books, engines := c.addLimitFlags(), c.addPositionFlags(), c.addBookFlags(), c.addEngineFlags(allCores())
	if err := c.parse(); err != nil {
		return err
	}
	start, err := position.record()
	if err != nil {
		return err
	}
	config.Game, config.Level, config.Limits, config.Rand = start.Game, *level, *limits, newRand(*engines.seed)
	if color == "white" || color == "random" && config.Rand.IntN(2) == 0 {
		config.Human = board.White
	}

	eng, err := engines.open()
	if err != nil {
		return err
	}
	defer eng.Close()
	if err := eng.Prepare(start.Game.Start().Rules()); err != nil {
		return err
	}
	config.Engine = eng
	if config.Book, err = books.open(); err != nil {
		return err
	}
	if config.Book != nil {
		c.cleanup = append(c.cleanup, config.Book.Close)
		// A book for another game is better refused before the first move.
		if _, err := config.Book.Moves(start.Game.Position()); err != nil {
			return err
		}
	}
	return play.Run(ctx, config, c.stdin, c.stdout)
}
