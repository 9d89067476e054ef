// Package gtp is the engine's side of the Go Text Protocol, version 2, as Quarry
// and GoGui use it for Reversi.
package gtp

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"outflank/engine/game"
	"outflank/protocol/driver"
)

// Dialect is a GTP conversation.
type Dialect struct {
	d        *driver.Driver
	commands map[string]command
	columns  Columns

	// undoTo has the game's length before each move that the controller knows of.
	undoTo []int
	clocks [2]game.Clock
	// untimed is set when the controller has said that there is no time limit.
	untimed bool
}

// New returns the dialect for a driver.
func New(d *driver.Driver, columns Columns) *Dialect {
	return &Dialect{d: d, commands: commands(), columns: columns}
}

// command is a command's handler, with the least number of arguments that it takes.
type command struct {
	arity int
	run   func(g *Dialect, c call) (reply string, err error)
}

// call is one use of a command.
type call struct {
	ctx  context.Context
	args []string
}

func commands() map[string]command {
	return map[string]command{
		"protocol_version": always("2"),
		"name":             always(driver.Name),
		"version":          {0, func(g *Dialect, _ call) (string, error) { return g.d.Options().Version, nil }},
		"known_command":    {1, (*Dialect).knownCommand},
		"list_commands":    {0, (*Dialect).listCommands},
		"quit":             always(""),
		"list_games":       always(gameName),
		"set_game":         {1, (*Dialect).setGame},
		"boardsize":        {1, (*Dialect).setSize},
		"clear_board":      {0, (*Dialect).clearBoard},
		"komi":             {1, (*Dialect).komi},
		"play":             {2, (*Dialect).play},
		"genmove":          {1, (*Dialect).genmove},
		"reg_genmove":      {1, (*Dialect).suggest},
		"undo":             {0, (*Dialect).undo},
		"loadsgf":          {1, (*Dialect).load},
		"time_settings":    {3, (*Dialect).timeSettings},
		"time_left":        {3, (*Dialect).timeLeft},
		"final_score":      {0, (*Dialect).finalScore},
		"showboard":        {0, (*Dialect).showBoard},

		"gogui-interrupt":          always(""),
		"gogui-rules_game_id":      always(gameName),
		"gogui-rules_board_size":   {0, (*Dialect).boardSize},
		"gogui-rules_board":        {0, (*Dialect).boardRows},
		"gogui-rules_side_to_move": {0, (*Dialect).sideToMove},
		"gogui-rules_legal_moves":  {0, (*Dialect).legalMoves},
		"gogui-rules_final_result": {0, (*Dialect).finalResult},
		"gogui-analyze_commands":   always(analyzeCommands),
		"outflank-scores":          {0, (*Dialect).scores},
		"outflank-variation":       {0, (*Dialect).variation},
	}
}

// gameName is what Quarry and GoGui call Reversi.
const gameName = "Othello"

var errSyntax = errors.New("syntax error")

// because adds a cause to one of the protocol's own errors.
func because(failure, cause error) error { return fmt.Errorf("%w: %w", failure, cause) }

func always(reply string) command {
	return command{0, func(*Dialect, call) (string, error) { return reply, nil }}
}

// split takes a line apart. A line without a name or an id gets no reply.
func split(line string) (id, name, args string) {
	line, _, _ = strings.Cut(line, "#")
	line = strings.Map(func(r rune) rune {
		if r < ' ' && r != '\t' || r == 0x7f {
			return -1
		}
		return r
	}, line)
	name, args = driver.CutWord(line)
	if _, err := strconv.ParseUint(name, 10, 64); err == nil {
		id = name
		name, args = driver.CutWord(args)
	}
	return id, name, args
}

// Recognizes reports whether a line is a GTP command. A bare quit might as well be UGI's.
func Recognizes(line string) bool {
	id, name, _ := split(line)
	_, known := commands()[name]
	return known && name != "quit" || id != "" && name != ""
}

// Begin does nothing: the driver's defaults are GTP's.
func (*Dialect) Begin(context.Context) {}

// Arrival lets GoGui's interrupt, which is a comment, end a search.
func (*Dialect) Arrival(line string) driver.Arrival {
	_, name, _ := split(line)
	return driver.Arrival{Stop: strings.TrimSpace(line) == "# interrupt", Last: name == "quit"}
}

// Execute carries out one line.
func (g *Dialect) Execute(ctx context.Context, line string) {
	id, name, rest := split(line)
	if id == "" && name == "" {
		return
	}
	if strings.HasPrefix(name, "gogui-") && g.columns == AutoColumns {
		g.columns = SkipI
	}
	args := strings.Fields(rest)
	switch cmd, known := g.commands[name]; {
	case !known:
		g.reply(id, "", errors.New("unknown command"))
	case len(args) < cmd.arity:
		g.reply(id, "", because(errSyntax, fmt.Errorf("%s lacks an argument", name)))
	default:
		text, err := cmd.run(g, call{ctx, args})
		g.reply(id, text, err)
	}
}

// Refuse answers a line that could not be read.
func (g *Dialect) Refuse(_ context.Context, err error) { g.reply("", "", err) }

// reply always has a space after the status, since GoGui takes the text from the first one.
func (g *Dialect) reply(id, text string, err error) {
	if err != nil {
		g.d.Printf("?%s %s\n\n", id, driver.Message(err))
		return
	}
	g.d.Printf("=%s %s\n\n", id, text)
}

func (g *Dialect) knownCommand(c call) (string, error) {
	_, known := g.commands[c.args[0]]
	return strconv.FormatBool(known), nil
}

func (g *Dialect) listCommands(call) (string, error) {
	return strings.Join(slices.Sorted(maps.Keys(g.commands)), "\n"), nil
}
