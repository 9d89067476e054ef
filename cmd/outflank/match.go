package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"outflank/cmd/internal/scoreboard"
	"outflank/engine/board"
	"outflank/protocol/match"
	"outflank/protocol/match/client"
	"outflank/protocol/match/stats"
	"outflank/protocol/record"
)

const (
	maxGames       = 10_000_000
	maxConcurrency = 1024
)

const matchDetails = `
Give --engine twice, each time with KEY=VALUE pairs parted by commas:
  name, cmd (default: this program), dir, proto (ugi, gtp or nboard),
  tc, movetime, depth, nodes, level, option.NAME
A value that holds a comma goes in double quotes. The limit flags hold for each
engine that has no tc, movetime, depth or nodes of its own. For example:

  outflank match --engine name=deep,depth=6 --engine name=shallow,depth=4 --games 20`

// matchFlags are the flags of "outflank match".
type matchFlags struct {
	config       match.Config
	engines      *[]string
	limits       *limitKeys
	game         *gameFlags
	openings     string
	report, json *bool
}

func (c *call) addMatchFlags() *matchFlags {
	f := &matchFlags{config: match.Config{
		OpeningPlies: match.DefaultOpeningPlies, Games: 100, Shard: match.Shard{Index: 1, Count: 1}, Concurrency: 1,
		TimeMargin: 100 * time.Millisecond, HangTimeout: time.Minute, StartTimeout: 15 * time.Second,
	}}
	config := &f.config
	f.engines = c.flags.StringArray("engine", nil, "play the engine that `KEYS` describe")
	c.flags.Var(newValue(&config.Games, between(1, maxGames)), "games", "play `N` games; with --sprt, as many as it takes")
	f.limits = c.addLimitKeys()
	c.flags.StringVar(&f.openings, "openings", "", "take the openings from `FILE`, in place of drawing balanced ones")
	c.flags.Var(newValue(&config.OpeningPlies, between(0, 40)), "opening-plies",
		"draw openings of `N` moves, or cut the file's to that")
	f.game = c.addGameFlags()
	c.flags.Var(newValue(&config.Concurrency, between(1, maxConcurrency)), "concurrency", "play `N` games at a time")
	c.flags.Func("sprt", "stop once the Elo difference is shown to be one of `ELO0,ELO1`", func(text string) error {
		test, err := stats.ParseSPRT(text)
		config.SPRT = &test
		return err
	})
	c.flags.StringVar(&config.Journal, "out", "", "keep a journal in `FILE`, and resume the match that it holds")
	c.flags.Func("shard", "play part `K/N` of the match: every Nth pair of games", func(text string) (err error) {
		config.Shard, err = parseShard(text)
		return err
	})
	f.report = c.flags.Bool("report", false, "play nothing, and sum up the journals given as operands")
	c.flags.Var(newValue(&config.TimeMargin, parseDuration), "time-margin", "let a move overrun its time by `TIME`")
	c.flags.Var(newValue(&config.HangTimeout, parseTimeLimit), "hang-timeout", "wait `TIME` for a move that has no clock")
	c.flags.Var(newValue(&config.StartTimeout, parseTimeLimit), "start-timeout", "wait `TIME` for an engine to start")
	f.json = c.addJSONFlag()
	return f
}

func runMatch(ctx context.Context, c *call) error {
	c.details = matchDetails
	f := c.addMatchFlags()
	if err := c.parse(); err != nil {
		return err
	}
	if *f.report {
		return reportMatch(c, f)
	}
	if err := f.complete(ctx, c); err != nil {
		return err
	}
	m, err := match.Open(f.config)
	if errors.Is(err, match.ErrUnplayable) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	remaining := 0 // unknown, when only the test ends the match
	if f.config.Games < maxGames {
		remaining = m.Remaining()
	}
	live := scoreboard.NewLive(c.stderr, remaining)
	err = errors.Join(m.Run(ctx, live), m.Close())
	live.Close()
	if summary := m.Summary(); err == nil || summary.Games > 0 {
		return errors.Join(err, scoreboard.Write(c.stdout, summary, f.config.SPRT, *f.json))
	}
	return err
}

// complete checks the flags against each other, and fills in the rest of the config.
func (f *matchFlags) complete(ctx context.Context, c *call) (err error) {
	config := &f.config
	switch {
	case len(c.args) > 0:
		return usagef("unexpected argument %q: only --report takes files", c.args[0])
	case c.flags.Changed("shard") && *f.game.seed == 0:
		return usagef("--shard needs --seed, so that the shards make one match")
	case config.Shard.Count > 1 && config.SPRT != nil:
		return usagef("a shard cannot decide --sprt alone: give it to --report")
	case f.openings != "" && (f.game.start == board.StartRandom || config.OpeningPlies == 0):
		return usagef("--openings goes with neither --start random nor --opening-plies 0")
	}
	if config.Engines, err = parseEngines(*f.engines, f.limits); err != nil {
		return usageError{err}
	}
	if config.SPRT != nil && !c.flags.Changed("games") {
		config.Games = maxGames
	}
	config.Table, config.Seed, config.Log = client.Table{Rules: f.game.rules(), Start: f.game.start}, *f.game.seed, c.log
	if f.openings != "" {
		return f.readOpenings(ctx, c)
	}
	return nil
}

func (f *matchFlags) readOpenings(ctx context.Context, c *call) error {
	var list match.OpeningList
	if c.flags.Changed("opening-plies") {
		list.Plies = f.config.OpeningPlies
	}
	input := &inputFlags{positionFlags: &positionFlags{gameFlags: f.game}, call: c}
	input.readFile(ctx, f.openings, input.defaults(), func(r *record.Record, err error) bool {
		if err != nil {
			c.complain(err)
		} else if err := list.Add(r); err != nil {
			c.complain(&record.Error{Source: r.Source, Err: err})
		}
		return true
	})
	if len(list.Games) == 0 {
		return cmp.Or(ctx.Err(), fmt.Errorf("%s: no opening could be read", f.openings))
	}
	f.config.Openings, f.config.Table.Rules = list.Games, list.Games[0].Start().Rules()
	return ctx.Err()
}

func reportMatch(c *call, f *matchFlags) error {
	if len(c.args) == 0 || len(*f.engines) > 0 {
		return usagef("--report takes one or more journals, and no --engine")
	}
	var tally match.Tally
	for _, path := range c.args {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		torn, err := tally.ReadJournal(file, path)
		file.Close()
		if err != nil {
			return err
		}
		if torn > 0 {
			fmt.Fprintf(c.stderr, "outflank: %s: the last line is cut off, and left out\n", path)
		}
	}
	return scoreboard.Write(c.stdout, tally.Summary(f.config.SPRT), f.config.SPRT, *f.json)
}
