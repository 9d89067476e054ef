package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/pflag"
	"go.uber.org/zap"
)

// command is one line of a command table.
type command struct {
	name string
	// operands is what follows the flags in the usage line. If it is empty,
	// call.parse refuses any operand.
	operands string
	summary  string
	// run adds its flags to c.flags, calls c.parse and does the work. Ctrl-C ends ctx.
	run func(ctx context.Context, c *call) error
}

// call is one run of a command: its arguments, streams and log.
type call struct {
	// name is the command as it is typed, such as "outflank book show".
	name string
	// args follow the name. After parse, only the operands are left.
	args  []string
	flags *pflag.FlagSet
	// details is optional text for --help, shown under the summary.
	details string

	stdin, stdout, stderr *os.File
	// log is set up by parse. It is silent unless the user asks, or the
	// command sets logByDefault first.
	log          *zap.Logger
	logByDefault bool

	command command
	table   []command // the last one dispatched on
	seed    uint64
	failed  atomic.Bool
	checks  []func() error // of flags against each other
	cleanup []func() error
}

func newCall(args []string) *call {
	flags := pflag.NewFlagSet("outflank", pflag.ContinueOnError)
	flags.SortFlags = false
	return &call{
		name: "outflank", args: args, flags: flags,
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, log: zap.NewNop(),
	}
}

// usageError is a mistake on the command line.
type usageError struct{ error }

// usagef returns an error that ends the program with the status for wrong usage.
func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// dispatch runs the command that the first argument names, or the one without
// a name if a flag or nothing comes first. A command that has commands of its
// own calls it again with their table.
func (c *call) dispatch(ctx context.Context, table []command) error {
	if len(c.args) > 0 && c.args[0] == "help" {
		c.args = append(slices.Clone(c.args[1:]), "--help")
	}
	name := ""
	if len(c.args) > 0 && !strings.HasPrefix(c.args[0], "-") {
		name, c.args = c.args[0], c.args[1:]
	}
	c.table = table
	found := slices.IndexFunc(table, func(cmd command) bool { return cmd.name == name })
	switch {
	case found >= 0:
		c.command, c.name = table[found], strings.TrimSpace(c.name+" "+name)
		return c.command.run(ctx, c)
	case name != "":
		return usagef("unknown command %q", name)
	case slices.Contains(c.args, "--help") || slices.Contains(c.args, "-h"):
		return c.help(c.commandList())
	}
	return usagef("a command is missing")
}

// parse reads the command line, leaves the operands in c.args, and starts the
// log and the profile. The command returns any error as it is.
func (c *call) parse() error {
	diagnostics := c.addDiagnosticFlags()
	help := c.flags.BoolP("help", "h", false, "show this help")
	if err := c.flags.Parse(c.args); err != nil {
		return usageError{err}
	}
	if *help {
		return c.help(c.usage())
	}
	if c.args = c.flags.Args(); len(c.args) > 0 && c.command.operands == "" {
		return usagef("unexpected argument %q", c.args[0])
	}
	for _, check := range c.checks {
		if err := check(); err != nil {
			return err
		}
	}
	return diagnostics.start(c)
}

// complain reports a fault on stderr. The command may go on, but the program
// will end with the status for failure. Any goroutine may call it.
func (c *call) complain(err error) {
	c.failed.Store(true)
	fmt.Fprintf(c.stderr, "outflank: %v\n", err)
}

// finish closes what parse opened.
func (c *call) finish() (err error) {
	for _, step := range slices.Backward(c.cleanup) {
		err = errors.Join(err, step())
	}
	return err
}
