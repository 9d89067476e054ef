package main

import (
	"context"
	"encoding/json"
	"fmt"

	"outflank/cmd/internal/bench"
	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/engine/board"
)

func runBench(ctx context.Context, c *call) error {
	c.details = "On one thread the node count is the same on every run, so it is the search's signature:\n" +
		"a change that is meant to leave the search alone must keep it."
	rules, asJSON := c.addRulesFlags(), c.addJSONFlag()
	options := c.addEngineFlags(engine.Options{Threads: 1, HashMB: 64})
	if err := c.parse(); err != nil {
		return err
	}
	eng, err := options.open()
	if err != nil {
		return err
	}
	defer eng.Close()
	report, err := bench.Run(ctx, eng, *rules)
	if err != nil {
		return err
	}
	if *asJSON {
		return json.NewEncoder(c.stdout).Encode(report)
	}
	text := fmt.Sprintf("%s, %s kernels\n%-8s %9s %13s %12s %15s\n",
		rules, board.ActiveKernels(), "", "positions", "nodes", "CPU seconds", "nodes a second")
	row := func(name string, f bench.Figures) string {
		return fmt.Sprintf("%-8s %9d %13d %12.3f %15s\n", name, f.Positions, f.Nodes, f.CPUSeconds, view.Count(f.Speed))
	}
	_, err = fmt.Fprint(c.stdout, text, row("midgame", report.Midgame), row("endgame", report.Endgame), row("total", report.Figures))
	return err
}
