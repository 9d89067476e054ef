package edax

import (
	"fmt"
	"math"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
)

// Scripts read these tables by column, so every width here is Edax's.
const (
	header      = " depth|score|       time   |  nodes (N)  |   N/s    | principal variation\n"
	solveRule   = "------+-----+--------------+-------------+----------+---------------------\n"
	consoleRule = "------+-----+--------------+-------------+----------+----------------------\n"

	columnsBeforeLine = 52
)

// row spells one line of a result for the side to move, without a line ending.
func (s Settings) row(mover board.Color, r engine.Result, line engine.Line) string {
	depth := fmt.Sprintf("   %2d  ", r.Depth)
	if line.Proof == engine.Probable {
		depth = fmt.Sprintf("%2d@%2d%% ", r.Depth, selectivity(r.Confidence))
	}
	nodes, speed := max(r.Nodes, 1), "" // scripts count on a number of nodes
	if ms := r.Elapsed.Milliseconds(); ms > 0 {
		speed = fmt.Sprint(nodes * 1000 / uint64(ms))
	}
	score := discs(line)
	return fmt.Sprintf("%s%c%+03d %15s %13d %10s %s",
		depth, s.bound(line, score), score, clockText(r.Elapsed), nodes, speed, s.variation(mover, line.PV))
}

// selectivity returns the highest of Edax's percentages that a confidence reaches.
func selectivity(confidence int) int {
	for _, step := range [...]int{99, 98, 95, 87} {
		if confidence >= step {
			return step
		}
	}
	return 73
}

// discs returns a score in whole discs. Final scores are even, so a proven win is one by two at least.
func discs(line engine.Line) int {
	if line.Proof == engine.Outcome {
		return 2 * int(min(max(line.Score, -1), 1))
	}
	return min(max(int(math.Round(line.Score.Discs())), -maxScore), maxScore)
}

// bound marks a score that lies outside the window.
func (s Settings) bound(line engine.Line, score int) rune {
	switch {
	case line.Move == board.NoMove:
	case score <= s.alpha && s.alpha > -maxScore:
		return '<'
	case score >= s.beta && s.beta < maxScore:
		return '>'
	}
	return ' '
}

// variation spells as many moves as fit, Black's in lower case, and pads to the full width.
func (s Settings) variation(mover board.Color, moves []board.Square) string {
	room := max(s.width-columnsBeforeLine-1, 0) / len("f5 ")
	if len(moves) == 0 {
		return strings.Repeat("   ", room) // a column wider than any other row
	}
	words := make([]string, room)
	for i := range words {
		switch {
		case i >= len(moves):
			words[i] = "  "
		case mover == board.Black:
			words[i] = strings.ToLower(moveText(moves[i]))
		default:
			words[i] = moveText(moves[i])
		}
		mover = mover.Other()
	}
	return strings.Join(words, " ")
}

// moveText spells a pass as Edax 4.4 does, which is what most scripts expect.
func moveText(move board.Square) string {
	if move == board.Pass {
		return "PS"
	}
	return strings.ToUpper(move.String())
}

func clockText(d time.Duration) string {
	hours, minutes, ms := int(d/time.Hour), int(d/time.Minute)%60, int(d/time.Millisecond)%60_000
	if hours > 0 {
		return fmt.Sprintf("%2d:%02d:%02d.%03d", hours, minutes, ms/1000, ms%1000)
	}
	return fmt.Sprintf("%2d:%02d.%03d", minutes, ms/1000, ms%1000)
}
