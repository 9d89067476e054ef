package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"

	"outflank/engine"
	"outflank/engine/review"
)

// WriteText writes the table of moves, the graph and the players' summaries.
// The renderer decides on colour. A game with Err has no text.
func (g Game) WriteText(w io.Writer, r *lipgloss.Renderer) error {
	if g.Err != nil {
		return nil
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n\n", r.NewStyle().Bold(true).Render(Printable(g.Title())), Printable(g.Facts()))

	const moveColumns = "%3v  %-5v  %-5v %7v  %-4v %7v %6v  %v"
	fmt.Fprintf(&text, moveColumns+"\n", "ply", "side", "move", "score", "best", "score", "loss", "best line")
	for _, m := range g.Review {
		row := fmt.Sprintf(moveColumns, m.Ply, m.Position.Side(), m.Played.Move.String()+mark(m),
			Score(m.Played.Score, m.Exact()), m.Best.Move, Score(m.Best.Score, m.Exact()), loss(m), Line(m.Best))
		if ink := [...]lipgloss.Color{review.Mistake: "3", review.Blunder: "1"}[m.Grade()]; ink != "" {
			row = r.NewStyle().Foreground(ink).Render(row)
		}
		fmt.Fprintln(&text, row)
	}
	fmt.Fprintf(&text, "\n%s\n", graph(g.Review))

	const playerColumns = "%-5v  %5v  %4v  %8v  %8v  %7v  %6v  %7v  %v\n"
	fmt.Fprintf(&text, playerColumns, "", "moves", "best", "mistakes", "blunders", "loss", "mean", "proven", "player")
	for _, p := range g.Players() {
		fmt.Fprintf(&text, playerColumns, p.Side, p.Moves, p.BestMoves, p.Mistakes, p.Blunders,
			discs(p.Loss), discs(p.MeanLoss()), p.ExactLoss.Discs(), Printable(p.Name))
	}
	_, err := fmt.Fprintln(w, text.String())
	return err
}

func discs(score engine.Score) string { return fmt.Sprintf("%.2f", score.Discs()) }

// Printable keeps a stranger's text from breaking lines or steering the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// graphRows is the height of each half of the graph.
const graphRows = 4

// graph draws Black's score after each move as a bar, in steps of half a row.
func graph(moves review.Review) string {
	top := graphRange(moves)
	rowHeight := top / graphRows
	var text strings.Builder
	// bars draws a row of the half where sign times Black's score is positive.
	bars := func(label string, sign, row engine.Score, halfBlock rune) {
		cells := make([]rune, len(moves))
		for i, move := range moves {
			switch height := sign*blackScore(move) - row*rowHeight; {
			case height >= rowHeight*3/4:
				cells[i] = '█'
			case height >= rowHeight/4:
				cells[i] = halfBlock
			default:
				cells[i] = ' '
			}
		}
		fmt.Fprintf(&text, "%9s │%s\n", label, strings.TrimRight(string(cells), " "))
	}
	blackLabels := [graphRows]string{graphRows - 1: "Black " + Score(top, true)}
	whiteLabels := [graphRows]string{graphRows - 1: "White " + Score(top, true)}
	for row := engine.Score(graphRows - 1); row >= 0; row-- {
		bars(blackLabels[row], 1, row, '▄')
	}
	fmt.Fprintf(&text, "%9s ┼%s\n", "ply", plyAxis(len(moves)))
	for row := range engine.Score(graphRows) {
		bars(whiteLabels[row], -1, row, '▀')
	}
	return text.String()
}

// plyAxis draws a line with every tenth ply's number ending in its column.
func plyAxis(plies int) string {
	var axis []byte
	for ply := 10; ply <= plies; ply += 10 {
		axis = fmt.Appendf(axis, "%10d", ply)
	}
	return strings.ReplaceAll(fmt.Sprintf("%-*s", plies, axis), " ", "─")
}
