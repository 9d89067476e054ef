package ugi

import (
	"context"
	"fmt"
	"math"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
)

func (u *Dialect) search(ctx context.Context, args string) error {
	position := u.d.Game.Position()
	limits, infinite, err := parseLimits(strings.Fields(strings.ToLower(args)), position.Side())
	if err != nil {
		return err
	}
	var choice driver.Choice
	if infinite {
		ctx, cancel := u.d.WhileListening(ctx)
		defer cancel()
		req := engine.Request{Position: position, Limits: limits, Top: u.d.Options().Top}
		choice.Result, err = u.d.Search(ctx, req, u.report)
	} else {
		choice, err = u.d.Choose(ctx, u.d.Game, limits, u.report)
	}
	move := board.NoMove // a client waits for bestmove even after an error
	if u.complain(err); err == nil {
		move = choice.Move()
	}
	if choice.FromBook {
		u.d.Print("info string book move\n")
		u.report(choice.Result)
	}
	u.d.Print("bestmove " + moveText(move) + "\n")
	return nil
}

func parseLimits(words []string, mover board.Color) (limits engine.Limits, infinite bool, err error) {
	var clocks [2]game.Clock
	for len(words) > 0 && err == nil {
		name, value := words[0], ""
		if words = words[1:]; name != "infinite" && len(words) > 0 {
			value, words = words[0], words[1:]
		}
		clock := &clocks[board.Black]
		if strings.HasPrefix(name, "p2") {
			clock = &clocks[board.White]
		}
		// A limit of zero is none to the engine, and the least there is to a client.
		switch name {
		case "infinite":
			infinite = true
		case "depth":
			limits.Depth, err = driver.ParseInt(name, value, 0, math.MaxInt32)
			limits.Depth = max(limits.Depth, 1)
		case "nodes":
			var nodes int
			nodes, err = driver.ParseInt(name, value, 0, math.MaxInt)
			limits.Nodes = uint64(max(nodes, 1))
		case "movetime":
			limits.MoveTime, err = driver.ParseTime(name, value, time.Millisecond)
			limits.MoveTime = max(limits.MoveTime, 1)
		case "p1time", "p2time":
			clock.Left, err = driver.ParseTime(name, value, time.Millisecond)
			clock.Running = true
		case "p1inc", "p2inc":
			clock.Increment, err = driver.ParseTime(name, value, time.Millisecond)
		default:
			err = fmt.Errorf("go does not take %q", name)
		}
	}
	if clocks[mover].Running {
		limits.Clock = clocks[mover]
	}
	return limits, infinite, err
}

func (u *Dialect) report(r engine.Result) {
	var text strings.Builder
	speed := float64(r.Nodes) / max(r.Elapsed, time.Microsecond).Seconds()
	for i, line := range r.Lines {
		fmt.Fprintf(&text, "info depth %d", r.Depth)
		if u.d.Options().Top > 1 {
			fmt.Fprintf(&text, " multipv %d", i+1)
		}
		fmt.Fprintf(&text, " score cp %d nodes %d time %d nps %d", line.Score, r.Nodes, r.Elapsed.Milliseconds(), int64(speed))
		if len(line.PV) > 0 {
			text.WriteString(" pv")
		}
		for _, move := range line.PV {
			if move != board.Pass || !u.skipPasses {
				text.WriteString(" " + moveText(move))
			}
		}
		text.WriteByte('\n')
	}
	u.d.Print(text.String())
}

func moveText(move board.Square) string {
	if move == board.Pass || move == board.NoMove {
		return "0000"
	}
	return move.String()
}
