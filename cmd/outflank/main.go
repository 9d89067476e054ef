// Outflank is a Reversi engine. Without a command it speaks UGI, GTP or NBoard
// on its standard input and output; "outflank help" lists the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/spf13/pflag"

	"outflank/engine/board"
)

// commands is the command table, in the order that help lists it.
func commands() []command {
	return []command{
		// The engine behind a protocol. The command without a name is the default.
		{"", "", "Speak UGI, GTP or NBoard on standard input and output", runServe},
		{"edax", "[options]", "Stand in for Edax, with its options and console", runEdax},

		// Positions.
		{"solve", "[FILE...]", "Find the exact score and a best move of each position", runSolve},
		{"best", "[FILE...]", "Find the best move of each position within a limit", runBest},
		{"perft", "DEPTH", "Count the leaves of the game tree", runPerft},
		{"bench", "", "Time a fixed workload of searches and solves", runBench},

		// Playing and reviewing.
		{"play", "", "Play a game against the engine in the terminal", runPlay},
		{"analyze", "[FILE...]", "Review games move by move", runAnalyze},

		// Matches.
		{"match", "[JOURNAL...]", "Play two engines against each other", runMatch},

		// Game files.
		{"convert", "[FILE...]", "Rewrite games and positions in another format", runConvert},

		// Opening books.
		{"book", "", "Show, build, import and merge opening books", runBook},

		// Evaluator weights.
		{"train", "[play|fit|ordering]", "Make evaluator weights from self-play", runTrain},
	}
}

// Exit statuses.
const (
	statusDone   = 0
	statusFailed = 1
	statusUsage  = 2
)

func main() { os.Exit(run(os.Args[0], os.Args[1:])) }

func run(program string, args []string) int {
	// Once SIGPIPE is caught, a write to a closed pipe is an error like any other.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	if strings.Contains(strings.ToLower(filepath.Base(program)), "edax") {
		args = append([]string{"edax"}, args...)
	}
	c := newCall(args)
	err := board.CheckKernels()
	switch {
	case err != nil:
		err = usageError{err}
	case len(args) > 0 && args[0] == "--version":
		_, err = fmt.Fprintf(c.stdout, "outflank %s (%s kernels)\n", version(), board.ActiveKernels())
	default:
		err = c.dispatch(ctx, commands())
	}
	return c.exitStatus(errors.Join(err, c.finish()))
}

// exitStatus explains how the command failed, if it did.
func (c *call) exitStatus(err error) int {
	switch {
	case errors.Is(err, pflag.ErrHelp):
		return statusDone
	case errors.As(err, new(usageError)):
		fmt.Fprintf(c.stderr, "outflank: %v\nTry '%s --help'.\n", err, c.name)
		return statusUsage
	case errors.Is(err, context.Canceled):
		c.complain(errors.New("interrupted"))
	case err != nil:
		c.complain(err)
	}
	if c.failed.Load() {
		return statusFailed
	}
	return statusDone
}
