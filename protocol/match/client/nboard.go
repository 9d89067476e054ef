package client

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

const (
	nboardMaxDepth = 60
	// nboardUsualDepth is for an engine without limits, which must still be given a depth.
	nboardUsualDepth = 12
	// warmUpEmpties makes the first search a real one that ends at once.
	warmUpEmpties = 10
)

// nboard sends nothing while the engine thinks, since any line cuts NTest's search short.
type nboard struct {
	*process
	limits Limits
	rules  board.Rules
	depth  int

	pings int
	known int           // how many of the game's moves the engine has
	spent time.Duration // on the first move that it does not have, if that is its own
}

func nboardDepth(limits Limits) int {
	if limits == (Limits{}) {
		return nboardUsualDepth
	}
	return min(cmp.Or(limits.Depth, nboardMaxDepth), nboardMaxDepth)
}

// greet sets the depth once and runs one search, because NTest drops its table
// at each "set depth" and makes a new one in the search after.
func (n *nboard) greet(limit time.Duration) ([]string, error) {
	if err := n.sync(fmt.Sprintf("nboard 2\nset depth %d\n", n.depth), limit); err != nil {
		return nil, err
	}
	_, err := n.search(setGame(warmUpPosition(n.rules), game.TimeControl{}), limit)
	return nil, err
}

// warmUpPosition plays each side's first legal move until the end is near and there is a choice.
func warmUpPosition(rules board.Rules) board.Position {
	g := game.New(board.Initial(rules))
	for p := g.Position(); p.Empties() > warmUpEmpties || len(p.Moves()) < 2; p = g.Position() {
		if g.Play(append(p.Moves(), board.Pass)[0]) != nil {
			break
		}
	}
	return g.Position()
}

func setGame(p board.Position, clock game.TimeControl) string {
	r := record.Record{Game: game.New(p), TimeControls: [2]game.TimeControl{clock, clock}}
	return "set game " + r.GGF() + "\n"
}

// sync sends commands that have no reply, and waits until they are done.
func (n *nboard) sync(commands string, limit time.Duration) error {
	n.pings++
	pong := fmt.Sprintf("pong %d", n.pings)
	return n.ask(fmt.Sprintf("%sping %d", commands, n.pings), limit, func(line string) (bool, error) { return line == pong, nil })
}

// timeControl spells a move time, which NBoard lacks, as a clock that each move refills.
func (n *nboard) timeControl() game.TimeControl {
	if moveTime := n.limits.MoveTime; moveTime > 0 {
		return game.TimeControl{Main: moveTime, Increment: moveTime}
	}
	return n.limits.Clock
}

// newGame sends the opening as a board, so that its moves stay off the engine's clock.
func (n *nboard) newGame(g *game.Game, _ uint32, limit time.Duration) error {
	n.known, n.spent = len(g.Moves()), 0
	return n.sync(setGame(g.Position(), n.timeControl()), limit)
}

// think extends the game move by move, because Edax wipes its tables at each "set game".
func (n *nboard) think(g *game.Game, _ Clocks, limit time.Duration) (string, error) {
	var request strings.Builder
	for _, move := range g.Moves()[n.known:] {
		text := "PA"
		if move != board.Pass {
			text = strings.ToUpper(move.String())
		}
		// The engine keeps its clock from these times. One that equals the increment leaves it as it is.
		fmt.Fprintf(&request, "move %s//%.6f\n", text, cmp.Or(n.spent, n.timeControl().Increment).Seconds())
		n.spent = 0
	}
	n.known = len(g.Moves())
	answer, err := n.search(request.String(), limit)
	if n.limits.Clock.Main > 0 {
		n.spent = n.took
	}
	return answer, err
}

func (n *nboard) search(commands string, limit time.Duration) (answer string, err error) {
	err = n.ask(commands+"go", limit, func(line string) (bool, error) {
		word, rest := cutWord(line)
		if word == "===" {
			answer = strings.Join(strings.Fields(rest), "/") // Edax parts the fields with spaces
		}
		return word == "===", nil
	})
	return answer, err
}
