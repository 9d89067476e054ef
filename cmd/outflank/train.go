package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"go.uber.org/zap"

	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/eval/train"
	"outflank/protocol/match"
)

func runTrain(ctx context.Context, c *call) error {
	return c.dispatch(ctx, []command{
		{"", "", "Make evaluator weights: play games and learn from them as they come", runTrainLoop},
		{"play", "", "Play games, and write their labels to a file", runTrainPlay},
		{"fit", "FILE...", "Make weights from files of labels", runTrainFit},
		{"ordering", "", "Fit the solver's move ordering, for a new build of the program", runTrainOrdering},
	})
}

func runTrainLoop(ctx context.Context, c *call) error {
	c.details = "The same command again goes on from OUT.checkpoint and OUT.labels."
	f := c.addTrainFlags("")
	f.addRateFlag()
	f.addPlayFlags()
	return f.run(func() error { return train.Run(ctx, f.settings, f.play, f.games) })
}

func runTrainPlay(ctx context.Context, c *call) error {
	f := c.addTrainFlags(train.Embedded)
	f.addPlayFlags()
	shard := match.Shard{Index: 1, Count: 1}
	c.flags.Func("shard", "play part `K/N` of the games: every Nth", func(text string) (err error) {
		shard, err = parseShard(text)
		return err
	})
	return f.run(func() error {
		f.play.Seed = cmp.Or(f.play.Seed, rand.Uint64())
		return train.WriteLabels(ctx, f.settings, f.play, shard.Index-1, shard.Count, f.games)
	})
}

func runTrainFit(ctx context.Context, c *call) error {
	f := c.addTrainFlags("")
	f.addRateFlag()
	epochs := 4
	c.flags.Var(newValue(&epochs, between(1, 1000)), "epochs", "learn from each position `N` times")
	return f.run(func() error {
		if len(c.args) == 0 {
			return usagef("want a FILE of labels")
		}
		return train.FitLabels(ctx, f.settings, c.args, epochs, cmp.Or(f.play.Seed, rand.Uint64()))
	})
}

func runTrainOrdering(ctx context.Context, c *call) error {
	f := c.addTrainFlags(train.Embedded)
	f.addPlayFlags()
	return f.run(func() error {
		f.play.Seed = cmp.Or(f.play.Seed, rand.Uint64())
		return train.FitOrdering(ctx, f.settings, f.play, f.games)
	})
}

// trainFlags are the flags of the train commands.
type trainFlags struct {
	c        *call
	settings train.Settings
	play     train.Play
	games    int
}

func (c *call) addTrainFlags(from string) *trainFlags {
	f := &trainFlags{c: c, settings: train.Settings{Threads: allCores().Threads, CheckpointEvery: time.Minute, Complain: c.complain}}
	c.flags.StringVar(&f.settings.Out, "out", "", "write the result to `FILE`")
	c.flags.StringVar(&f.settings.From, "from", from, "start from a weights `FILE`, a checkpoint, or \"embedded\"")
	c.flags.Var(newValue(&f.settings.Threads, between(1, engine.MaxThreads)), "threads", "play on `N` threads")
	rules, seed := c.addRulesFlags(), c.addSeedFlag()
	c.checks = append(c.checks, func() error {
		if f.settings.Rules, f.play.Seed = *rules, *seed; f.settings.Out == "" {
			return usagef("--out is missing")
		}
		return nil
	})
	return f
}

func (f *trainFlags) addRateFlag() {
	c := f.c
	c.flags.Float64Var(&f.settings.Rate, "rate", 0, "learning `RATE` at the start (default 0.08, or half that with --from)")
	c.checks = append(c.checks, func() error {
		if !c.flags.Changed("rate") {
			if f.settings.Rate = train.DefaultRate; f.settings.From != "" {
				f.settings.Rate /= 2
			}
		}
		if !(f.settings.Rate >= 0 && f.settings.Rate <= 1) {
			return usagef("--rate must be from 0 to 1")
		}
		return nil
	})
}

func (f *trainFlags) addPlayFlags() {
	f.games, f.play.Depth, f.play.SolveFrom = 100_000, 2, 9
	flags := f.c.flags
	flags.Var(newValue(&f.games, between(1, maxGames)), "games", "play `N` games")
	flags.Var(newValue(&f.play.Depth, between(1, 30)), "depth", "search each position `N` or N+1 moves deep")
	flags.Var(newValue(&f.play.SolveFrom, between(1, 30)), "solve-from", "solve each game from `N` or N+1 empties on")
}

// run parses the command line, and shows the progress of work as a bar and in the log.
func (f *trainFlags) run(work func() error) error {
	c := f.c
	c.logByDefault = !view.IsTerminal(c.stderr)
	if err := c.parse(); err != nil {
		return err
	}
	const steps, logEvery = 1000, 30 * time.Second
	bar := view.NewProgress(c.stderr, "training", steps)
	defer bar.Close()
	var last train.Progress
	shown, logged := 0, time.Now()
	f.settings.Report = func(p train.Progress) {
		last = p
		bar.Add(p.Done*steps/p.Total - shown)
		shown = p.Done * steps / p.Total
		if p.Error > 0 {
			bar.Describe(fmt.Sprintf("held-out error %.2f discs", p.Error))
		}
		if time.Since(logged) > logEvery {
			logged = time.Now()
			c.log.Info("training", zap.Int("done", p.Done), zap.Int("of", p.Total), zap.Int("positions", p.Samples),
				zap.String("error", fmt.Sprintf("%.3f", p.Error)), zap.String("bias", fmt.Sprintf("%+.3f", p.Bias)))
		}
	}
	if err := work(); err != nil {
		return err
	}
	bar.Close()
	summary := "wrote " + f.settings.Out
	if last.Error > 0 {
		summary += fmt.Sprintf(": held-out error %.2f discs after %d positions", last.Error, last.Samples)
	}
	_, err := fmt.Fprintln(c.stdout, summary)
	return err
}
