package main

import (
	"context"
	"fmt"

	"outflank/protocol"
	"outflank/protocol/driver"
	"outflank/protocol/edax"
)

func runEdax(ctx context.Context, c *call) error {
	defaults, search := driver.DefaultOptions(), allCores()
	defaults.Version, defaults.Threads, defaults.HashMB = version(), search.Threads, search.HashMB
	inv, err := edax.ParseArgs(c.args, defaults)
	if err != nil {
		return usageError{err}
	}
	if inv.Version || inv.Problems != "" && !inv.Settings.Quiet() {
		fmt.Fprint(c.stderr, edax.Banner(version()))
	}
	config := protocol.Config{Dialect: protocol.Edax, Options: inv.Options, Console: inv.Settings, Stderr: c.stderr}
	switch {
	case inv.Help && inv.Version: // scripts that ask "-v -h" read stderr alone
		_, err := fmt.Fprint(c.stderr, edax.Usage)
		return err
	case inv.Help:
		return c.help(edax.Usage)
	case inv.Problems != "":
		return edax.Solve(ctx, inv, c.stdout, c.complain)
	case inv.GTP:
		config.Dialect = protocol.GTP
	case inv.NBoard:
		config.Dialect = protocol.NBoard
	}
	return protocol.Serve(ctx, c.stdin, c.stdout, config)
}
