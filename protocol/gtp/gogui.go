package gtp

import (
	"fmt"
	"strconv"
	"strings"

	"outflank/engine"
	"outflank/engine/board"
)

// GoGui knows only Go. For any other game it asks an engine for the rules.

const analyzeCommands = `pspairs/Move scores/outflank-scores
var/Best line/outflank-variation
string/Final result/gogui-rules_final_result`

func (g *Dialect) boardSize(call) (string, error) {
	return strconv.Itoa(int(g.d.Game.Position().Size())), nil
}

// boardRows gives the highest row first, since GoGui draws row 1 at the bottom.
func (g *Dialect) boardRows(call) (string, error) {
	position := g.d.Game.Position()
	rows := make([]string, position.Size())
	for row := range rows {
		for col := range rows {
			rows[len(rows)-1-row] += string("XO."[position.At(board.SquareAt(col, row))])
		}
	}
	return strings.Join(rows, "\n"), nil
}

func (g *Dialect) sideToMove(call) (string, error) { return g.d.Game.Position().Side().String(), nil }

func (g *Dialect) legalMoves(call) (string, error) {
	position := g.d.Game.Position()
	if position.MustPass() {
		return board.Pass.String(), nil
	}
	return g.list(position.Moves()), nil
}

// list spells moves in upper case, which is how GoGui compares them.
func (g *Dialect) list(moves []board.Square) string {
	words := make([]string, len(moves))
	for i, move := range moves {
		words[i] = strings.ToUpper(g.columns.format(move))
	}
	return strings.Join(words, " ")
}

func (g *Dialect) finalResult(call) (string, error) {
	position := g.d.Game.Position()
	verdict := "The game is drawn"
	switch score, over := g.d.Game.Result(); {
	case !over:
		verdict = "The game is not over"
	case score > 0:
		verdict = "Black wins"
	case score < 0:
		verdict = "White wins"
	}
	return fmt.Sprintf("%s: Black has %d discs and White %d.",
		verdict, position.Count(board.Black), position.Count(board.White)), nil
}

func (g *Dialect) analyze(c call, top int) (engine.Result, error) {
	return g.d.Search(c.ctx, engine.Request{Position: g.d.Game.Position(), Top: top, Limits: g.d.Bound(engine.Limits{})}, nil)
}

func (g *Dialect) scores(c call) (string, error) {
	if !g.d.Game.Position().CanMove() {
		return "", nil
	}
	result, err := g.analyze(c, engine.AllMoves)
	var pairs []string
	for _, line := range result.Lines {
		pairs = append(pairs, g.list([]board.Square{line.Move}), line.ScoreText())
	}
	return strings.Join(pairs, " "), err
}

func (g *Dialect) variation(c call) (string, error) {
	result, err := g.analyze(c, 1)
	if err != nil {
		return "", err
	}
	return g.list(result.Best().PV), nil
}
