package main

import (
	"context"

	"outflank/engine"
	"outflank/protocol"
	"outflank/protocol/driver"
	"outflank/protocol/gtp"
)

const serveDetails = `
The first line picks the protocol: "nboard N" NBoard, a GTP command GTP, and anything else UGI.
At a shell, type "help". Limits given here hold for every move, beside any that the client sets.
UGI plays without the book unless --book or the option OwnBook asks for it.`

func runServe(ctx context.Context, c *call) error {
	config := protocol.Config{Options: driver.DefaultOptions()}
	opts := &config.Options
	c.details = serveDetails
	c.flags.Var(newValue(&config.Dialect, protocol.ParseDialect), "protocol",
		"speak `PROTOCOL` ugi, gtp or nboard, whatever the first line is")
	search := c.addEngineFlags(engine.Options{Threads: opts.Threads, HashMB: opts.HashMB})
	level, limits, top := c.addLevelFlag(opts.Level), c.addLimitFlags(), c.addTopFlag()
	limits.Overhead = opts.Limits.Overhead
	c.flags.Var(newValue(&limits.Overhead, parseDuration), "move-overhead",
		"keep back `TIME` on each move for the client's delay")
	c.flags.BoolVar(&opts.Ponder, "ponder", false, "think on the opponent's time")
	book, game := c.addBookFlags(), c.addGameFlags()
	c.flags.Var(newValue(&config.Columns, gtp.ParseColumns), "gtp-columns",
		"`LETTERS` of GTP's columns 9 and 10: ij as in Quarry, jk as in GoGui, or auto")
	if err := c.parse(); err != nil {
		return err
	}
	opts.Version, config.Log = version(), c.log
	opts.Threads, opts.HashMB, opts.WeightsFile, opts.Seed = search.threads, search.hashMB, search.weights, *search.seed
	opts.Level, opts.Limits, opts.Top = *level, *limits, max(*top, 1)
	opts.OwnBook, opts.BookFile = !book.off, book.path
	opts.Rules, opts.Start = game.rules(), game.start
	return protocol.Serve(ctx, c.stdin, c.stdout, config)
}
