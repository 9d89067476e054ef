package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

const helpWidth = 100

// help prints a help text, and returns the error that ends the command quietly.
func (c *call) help(text string) error {
	_, err := fmt.Fprint(c.stdout, text)
	return cmp.Or(err, pflag.ErrHelp)
}

// usage describes the command and its flags. The default command lists the others too.
func (c *call) usage() string {
	text := fmt.Sprintf("Usage: %s\n\n%s.\n\n",
		strings.TrimSpace(c.name+" [flags] "+c.command.operands), c.command.summary)
	if c.details != "" {
		text += strings.TrimSpace(c.details) + "\n\n"
	}
	text += "Flags:\n" + c.flags.FlagUsagesWrapped(helpWidth)
	if c.command.name == "" {
		text += "\n" + c.commandList()
	}
	return text
}

func (c *call) commandList() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage: %s COMMAND [flags] ...\n\nCommands:\n", c.name)
	for _, cmd := range c.table {
		if cmd.name != "" {
			fmt.Fprintf(&text, "  %-9s %s\n", cmd.name, cmd.summary)
		}
	}
	fmt.Fprintf(&text, "\n'%s COMMAND --help' describes a command, and 'outflank --version' the build.\n", c.name)
	return text.String()
}
