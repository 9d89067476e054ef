package client

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

type ugi struct {
	*process
	spec   Spec
	limits Limits
	rules  board.Rules
	seeded bool // the engine takes a seed for each game
}

func (u *ugi) greet(limit time.Duration) (warnings []string, err error) {
	declared := map[string]bool{}
	err = u.ask("ugi", limit, func(line string) (bool, error) {
		if option, ok := strings.CutPrefix(line, "option name "); ok {
			name, _, _ := strings.Cut(option, " type ")
			declared[strings.ToLower(name)] = true
		}
		if strings.HasPrefix(line, "? ") {
			return false, errors.New("answered in GTP, so it needs proto=gtp")
		}
		return line == "ugiok", nil
	})
	if err != nil {
		return nil, err
	}
	u.seeded = declared["seed"] && !u.spec.sets("Seed", "--seed")

	var options []Option
	if u.rules.Variant != board.Standard {
		options = append(options, Option{"Variant", u.rules.Variant.String()})
	}
	if u.rules.Size != board.Size8 {
		options = append(options, Option{"Size", strconv.Itoa(int(u.rules.Size))})
	}
	var request strings.Builder
	for _, option := range append(options, u.spec.options()...) {
		if !declared[strings.ToLower(option.Name)] {
			warnings = append(warnings, fmt.Sprintf("it lists no option %s, and may ignore it", option.Name))
		}
		request.WriteString(setOption(option.Name, option.Value))
	}
	return warnings, u.sync(request.String(), limit)
}

func setOption(name string, value any) string {
	return fmt.Sprintf("setoption name %s value %v\n", name, value)
}

// sync sends commands that have no reply, and waits until they are done.
func (u *ugi) sync(commands string, limit time.Duration) error {
	return u.ask(commands+"isready", limit, func(line string) (bool, error) { return line == "readyok", ugiError(line) })
}

// ugiError recognises how Outflank refuses a command; UGI has no way of its own.
func ugiError(line string) error {
	if cause, ok := strings.CutPrefix(line, "info string error: "); ok {
		return fmt.Errorf("refused a command: %.200s", cause)
	}
	return nil
}

func (u *ugi) newGame(_ *game.Game, seed uint32, limit time.Duration) error {
	request := "uginewgame\n"
	if u.seeded {
		request = setOption("Seed", seed) + request
	}
	return u.sync(request, limit)
}

func (u *ugi) think(g *game.Game, clocks Clocks, limit time.Duration) (answer string, err error) {
	score := ""
	err = u.ask(ugiPosition(g)+"\n"+u.goCommand(clocks, g.Position().Side()), limit, func(line string) (bool, error) {
		switch word, rest := cutWord(line); word {
		case "info":
			if discs, ok := ugiScore(rest); ok {
				score = "/" + strconv.FormatFloat(discs, 'f', -1, 64)
			}
		case "bestmove":
			answer, _ = cutWord(rest)
			return true, nil
		}
		return false, ugiError(line)
	})
	return answer + score, err
}

// ugiPosition starts after the last pass, since some engines want passes in
// the moves and others refuse them, and nothing tells which an engine does.
func ugiPosition(g *game.Game) string {
	from, moves := g.Start(), g.Moves()
	for i, move := range slices.Backward(moves) {
		if move == board.Pass {
			from, moves = g.Positions()[i+1], moves[i+1:]
			break
		}
	}
	words := append(make([]string, 0, len(moves)+2), "position startpos")
	if from != board.Initial(from.Rules()) || from.Size() != board.Size8 {
		words[0] = "position fen " + record.FEN(from)
	}
	if len(moves) > 0 {
		words = append(words, "moves")
	}
	for _, move := range moves {
		words = append(words, move.String())
	}
	return strings.Join(words, " ")
}

func (u *ugi) goCommand(clocks Clocks, side board.Color) string {
	command := "go"
	if clocks[side].Running {
		if !clocks[side.Other()].Running {
			clocks[side.Other()] = clocks[side] // engines expect two
		}
		black, white := clocks[board.Black], clocks[board.White]
		command += fmt.Sprintf(" p1time %d p2time %d p1inc %d p2inc %d",
			millis(black.Left), millis(white.Left), black.Increment.Milliseconds(), white.Increment.Milliseconds())
	}
	if u.limits.MoveTime > 0 {
		command += fmt.Sprintf(" movetime %d", millis(u.limits.MoveTime))
	}
	if u.limits.Depth > 0 {
		command += fmt.Sprintf(" depth %d", u.limits.Depth)
	}
	if u.limits.Nodes > 0 {
		command += fmt.Sprintf(" nodes %d", u.limits.Nodes)
	}
	return command
}

// millis is at least 1, since engines take 0 for no limit.
func millis(d time.Duration) int64 { return max(d.Milliseconds(), 1) }

// ugiScore returns the best line's score from the words after "info".
func ugiScore(info string) (discs float64, ok bool) {
	previous := ""
	for word := range strings.FieldsSeq(info) {
		switch {
		case word == "string" || word == "pv":
			return discs, ok
		case previous == "multipv" && word != "1":
			return 0, false
		case previous == "cp":
			hundredths, err := strconv.Atoi(word)
			discs, ok = float64(hundredths)/100, err == nil
		}
		previous = word
	}
	return discs, ok
}
