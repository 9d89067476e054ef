package edax

import (
	"fmt"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

const (
	rows        = int(board.Size8)
	letters     = "  A B C D E F G H"
	discSymbols = "*O-" // indexed by board.Color
)

// gridRow draws one row, with dots on the legal squares.
func gridRow(p board.Position, row int) string {
	legal := p.Size().Moves(p.Board())
	text := fmt.Appendf(nil, "%d ", row+1)
	for col := range rows {
		square := board.SquareAt(col, row)
		symbol := discSymbols[p.At(square)]
		if legal.Has(p.Size().Cell(square)) {
			symbol = '.'
		}
		text = append(text, symbol, ' ')
	}
	return fmt.Sprintf("%s%d", text, row+1)
}

func mobility(p board.Position, side board.Color) int { return len(p.WithSide(side).Moves()) }

// problemDiagram is the board that -solve draws.
func problemDiagram(p board.Position) string {
	counts := func(side board.Color) string {
		return fmt.Sprintf(" %c: discs = %2d    moves = %2d", discSymbols[side], p.Count(side), mobility(p, side))
	}
	notes := [rows]string{
		1: fmt.Sprintf(" %c to move", discSymbols[p.Side()]),
		3: counts(p.Side()),
		4: counts(p.Side().Other()),
		5: fmt.Sprintf("  empties = %2d      ply = %2d", p.Empties(), p.Board().Discs().Count()-3),
	}
	var text strings.Builder
	text.WriteString(letters + "\n")
	for row, note := range notes {
		text.WriteString(gridRow(p, row) + note + "\n")
	}
	return text.String() + letters + "\n"
}

// gameDiagram is the console's: the board, the state of the game, and a grid of its moves.
func gameDiagram(g *game.Game, spent [2]time.Duration) string {
	const frame = letters + "            %s            A  B  C  D  E  F  G  H\n"
	history := historyGrid(g)
	var text strings.Builder
	fmt.Fprintf(&text, frame, "BLACK")
	for row, note := range gameNotes(g, spent) {
		fmt.Fprintf(&text, "%s%-24s%d |%s| %d\n", gridRow(g.Position(), row), note, row+1, strings.Join(history[row][:], "|"), row+1)
	}
	fmt.Fprintf(&text, frame, "WHITE")
	return text.String()
}

func gameNotes(g *game.Game, spent [2]time.Duration) [rows]string {
	p := g.Position()
	names := [...]string{"Black", "White"}
	counts := func(side board.Color) string {
		return fmt.Sprintf("   %2d discs  %2d moves", p.Count(side), mobility(p, side))
	}
	notes := [rows]string{
		0: fmt.Sprintf("%17s", clockText(spent[board.Black])),
		1: counts(board.Black),
		3: fmt.Sprintf("  ply %2d (%2d empties)", len(g.Moves())+1, p.Empties()),
		4: fmt.Sprintf("    %s's turn (%c)", names[p.Side()], discSymbols[p.Side()]),
		6: counts(board.White),
		7: fmt.Sprintf("%17s", clockText(spent[board.White])),
	}
	if score, over := g.Result(); over {
		notes[3], notes[4] = "       Game over", "          draw"
		if score > 0 {
			notes[4] = "       Black won"
		} else if score < 0 {
			notes[4] = "       White won"
		}
	}
	return notes
}

// historyGrid has the starting discs, and each move's number on its square.
func historyGrid(g *game.Game) (grid [rows][rows]string) {
	for row := range rows {
		for col := range rows {
			grid[row][col] = [...]string{"##", "()", "  "}[g.Start().At(board.SquareAt(col, row))]
		}
	}
	number := 0
	for _, move := range g.Moves() {
		if move != board.Pass {
			number++
			grid[move.Row()][move.Col()] = fmt.Sprintf("%2d", number)
		}
	}
	return grid
}
