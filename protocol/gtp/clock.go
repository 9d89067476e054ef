package gtp

import (
	"cmp"
	"math"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
)

const (
	// controllerDelay is kept back on each move on top of the usual overhead: GTP's
	// controllers redraw a board, or run in Java, before they stop the clock.
	controllerDelay = 10 * time.Millisecond
	// roundingError is how much too high a time_left in whole seconds can be.
	roundingError = time.Second / 2
)

func (g *Dialect) resetClocks(tc game.TimeControl) {
	g.clocks = [2]game.Clock{game.NewClock(tc), game.NewClock(tc)}
}

// charge runs the engine's own copy of a clock, for controllers that send no time_left.
func (g *Dialect) charge(side board.Color, used time.Duration) {
	g.clocks[side].Spend(used + controllerDelay + g.d.Options().Limits.Overhead)
}

func (g *Dialect) timeSettings(c call) (string, error) {
	main, mainErr := driver.ParseTime("the main time", c.args[0], time.Second)
	period, periodErr := driver.ParseTime("the period", c.args[1], time.Second)
	moves, movesErr := parseMoveCount(c.args[2])
	if err := cmp.Or(mainErr, periodErr, movesErr); err != nil {
		return "", because(errSyntax, err)
	}
	tc := game.TimeControl{Main: main, Period: period, PeriodMoves: moves}
	if g.untimed = period > 0 && moves == 0; g.untimed {
		tc = game.TimeControl{}
	} else if period == 0 {
		tc.PeriodMoves = 0
	}
	g.resetClocks(tc)
	return "", nil
}

func (g *Dialect) timeLeft(c call) (string, error) {
	side, err := parseColor(c.args[0])
	if err != nil {
		return "", err
	}
	left, leftErr := driver.ParseTime("the time", c.args[1], time.Second)
	moves, movesErr := parseMoveCount(c.args[2])
	if err := cmp.Or(leftErr, movesErr); err != nil {
		return "", because(errSyntax, err)
	}
	clock := &g.clocks[side]
	if !strings.Contains(c.args[1], ".") {
		left = unround(left, moves, *clock)
	}
	clock.Left, clock.MovesLeft, clock.Running = left, moves, !g.untimed
	return "", nil
}

// unround returns the time to count on after a time_left in whole seconds: the
// engine's own reckoning if that agrees, and else the least that it can mean.
func unround(left time.Duration, moves int, own game.Clock) time.Duration {
	least := max(left-roundingError, 0)
	switch ahead := own.Left - left; {
	case !own.Running || own.MovesLeft != moves || ahead >= time.Second:
		return least
	case ahead >= roundingError: // the controller rounds down, or its clock runs faster
		return own.Left - roundingError
	}
	return max(own.Left, least)
}

func parseMoveCount(text string) (int, error) {
	return driver.ParseInt("the number of moves", text, 0, math.MaxInt32)
}
