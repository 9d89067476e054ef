package client

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

var (
	// errRefused is wrapped by the error for a reply that starts with "?".
	errRefused = errors.New("refused")
	errNoSetUp = errors.New("GTP cannot set one up, only play moves from the standard start")
)

// gtp names columns as Quarry does, with an I.
type gtp struct {
	*process
	limits   Limits
	size     board.Size
	cleared  board.Start
	commands []string // that the engine lists

	known int         // how many of the game's moves the engine has
	side  board.Color // whose move the next one is
}

// command returns the text of the reply. It skips what comes before, such as a banner.
func (c *gtp) command(limit time.Duration, format string, args ...any) (string, error) {
	request := fmt.Sprintf(format, args...)
	var reply strings.Builder
	err := c.ask(request, limit, func(line string) (bool, error) {
		if reply.Len() == 0 && !strings.HasPrefix(line, "=") && !strings.HasPrefix(line, "?") {
			return false, nil
		}
		reply.WriteString(line + "\n")
		return line == "", nil
	})
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(reply.String()[1:])
	if reply.String()[0] == '?' {
		return "", fmt.Errorf("%w %q: %.200s", errRefused, request, text)
	}
	return text, nil
}

// suggest sends a command that the engine is free to refuse.
func (c *gtp) suggest(limit time.Duration, format string, args ...any) error {
	if _, err := c.command(limit, format, args...); !errors.Is(err, errRefused) {
		return err
	}
	return nil
}

func (c *gtp) greet(limit time.Duration) (warnings []string, err error) {
	list, err := c.command(limit, "list_commands")
	if err != nil && !errors.Is(err, errRefused) {
		return nil, err
	}
	c.commands = strings.Fields(list)
	if slices.Contains(c.commands, "set_game") {
		if err := c.suggest(limit, "set_game Othello"); err != nil {
			return nil, err
		}
	}
	if c.timeSettings() != "" && !slices.Contains(c.commands, "time_settings") {
		warnings = append(warnings, "it lists no time_settings, and may lose on time")
	}
	_, err = c.command(limit, "boardsize %d", int(c.size))
	return warnings, err
}

func wholeSeconds(d time.Duration) time.Duration { return (d + time.Second - 1).Truncate(time.Second) }

// timeSettings leaves out the increment, which GTP lacks: it shows in time_left.
func (c *gtp) timeSettings() string {
	switch {
	case c.limits.Clock.Main > 0:
		return fmt.Sprintf("%d 0 0", wholeSeconds(c.limits.Clock.Main)/time.Second)
	case c.limits.MoveTime > 0:
		return fmt.Sprintf("0 %d 1", c.limits.MoveTime/time.Second)
	}
	return ""
}

func checkGTPStarts(cleared board.Start, table Table, openings []*game.Game) error {
	if start := table.Start; start != cleared && start != board.StartFixed {
		return fmt.Errorf("the start %q is a board: %w", start, errNoSetUp)
	}
	for _, g := range openings {
		if _, err := gtpRoute(cleared, g.Start()); err != nil {
			return fmt.Errorf("an opening begins with the board %s: %w", g.Start(), err)
		}
	}
	return nil
}

// gtpRoute returns the moves that lead from a cleared board to start.
func gtpRoute(cleared board.Start, start board.Position) ([]board.Square, error) {
	near := int(start.Size())/2 - 2
	switch {
	case start == cleared.Position(start.Rules(), nil):
		return nil, nil
	case cleared == board.StartStandard && start == board.StartFixed.Position(start.Rules(), nil):
		return []board.Square{board.SquareAt(near+1, near), board.SquareAt(near, near)}, nil
	}
	return nil, errNoSetUp
}

func (c *gtp) newGame(g *game.Game, _ uint32, limit time.Duration) error {
	route, err := gtpRoute(c.cleared, g.Start())
	if err != nil {
		return err
	}
	if _, err := c.command(limit, "clear_board"); err != nil {
		return err
	}
	if settings := c.timeSettings(); settings != "" {
		if err := c.suggest(limit, "time_settings %s", settings); err != nil {
			return err
		}
	}
	c.known, c.side = len(g.Moves()), board.Black
	return c.play(append(route, g.Moves()...), limit)
}

// play offers passes too: some engines need them, and the others refuse them harmlessly.
func (c *gtp) play(moves []board.Square, limit time.Duration) error {
	for _, move := range moves {
		_, err := c.command(limit, "play %s %s", c.side, move)
		if err != nil && (move != board.Pass || !errors.Is(err, errRefused)) {
			return err
		}
		c.side = c.side.Other()
	}
	return nil
}

func (c *gtp) think(g *game.Game, clocks Clocks, limit time.Duration) (string, error) {
	if err := c.play(g.Moves()[c.known:], limit); err != nil {
		return "", err
	}
	side := c.side
	c.known, c.side = len(g.Moves())+1, side.Other() // genmove plays its move
	if clock := clocks[side]; clock.Running && slices.Contains(c.commands, "time_left") {
		if err := c.suggest(limit, "time_left %s %d 0", side, max(clock.Left, 0)/time.Second); err != nil {
			return "", err
		}
	}
	return c.command(limit, "genmove %s", side)
}
