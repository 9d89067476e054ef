package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func runConvert(ctx context.Context, c *call) error {
	var format record.Format
	c.flags.Func("to", "write `FORMAT` transcript, ggf, pgn, sgf, obf or json", func(name string) (err error) {
		format, err = record.ParseFormat(name)
		return err
	})
	empties := 0
	c.flags.Var(newValue(&empties, between(0, board.Size10.Cells())), "empties",
		"write only each game's position with `N` empty squares")
	input := c.addInputFlags()
	if err := c.parse(); err != nil {
		return err
	}
	if !c.flags.Changed("to") {
		return usagef("--to FORMAT is missing")
	}
	out := bufio.NewWriterSize(c.stdout, 64<<10)
	writer, err := record.NewWriter(out, format)
	if err != nil {
		return usageError{err}
	}
	if writer.Assumed = input.rules().Variant; writer.Assumed != board.Standard && !format.HoldsVariant() {
		fmt.Fprintf(c.stderr, "outflank: %s cannot say that the variant is %s: read it with --variant %[2]s\n", format, writer.Assumed)
	}

	// Only one record is ever live, so the usual pace would collect every few hundred games.
	debug.SetGCPercent(200)
	debug.SetMemoryLimit(256 << 20)

	skipped, onePosition, live := 0, c.flags.Changed("empties"), input.live()
	for r, err := range input.records(ctx) {
		if err == nil && onePosition {
			if r = positionWith(r, empties); r == nil {
				skipped++
				continue
			}
		}
		if err == nil {
			err = writer.Write(r)
		}
		if _, ofRecord := errors.AsType[*record.Error](err); ofRecord {
			c.complain(err)
		} else if err != nil {
			return err
		}
		if live {
			if err := out.Flush(); err != nil {
				return err
			}
		}
	}
	if skipped > 0 {
		fmt.Fprintf(c.stderr, "outflank: games left out for having no position with %d empties: %d\n", empties, skipped)
	}
	return errors.Join(out.Flush(), ctx.Err())
}

// positionWith returns a game's position with that many empties as a record of
// its own, or nil. Of two, it takes the one after the pass.
func positionWith(r *record.Record, empties int) *record.Record {
	var found *record.Record
	for i, position := range r.Game.Positions() {
		if position.Empties() == empties {
			found = &record.Record{Game: game.New(position), Source: r.Source}
			if i == 0 {
				found.Expected = r.Expected
			}
		}
	}
	return found
}
