package play

import (
	"fmt"

	"github.com/charmbracelet/lipgloss"

	"outflank/engine/board"
)

// palette holds the squares of a board as text, each three columns wide.
type palette struct {
	// disc and marked are indexed by board.Color.
	disc, marked [2]string
	empty, legal string
}

// newPalette uses letters for discs where there is no colour to tell them apart.
func newPalette(r *lipgloss.Renderer) palette {
	felt := r.NewStyle().Background(lipgloss.CompleteColor{TrueColor: "#1f8a4c", ANSI256: "29", ANSI: "2"})
	if felt.Render(" ") == " " {
		return palette{disc: [2]string{" X ", " O "}, marked: [2]string{"(X)", "(O)"}, empty: " - ", legal: " . "}
	}
	accent := felt.Foreground(lipgloss.Color("226")).Bold(true)
	p := palette{empty: felt.Foreground(lipgloss.Color("22")).Render(" · "), legal: accent.Render(" • ")}
	for side, ink := range [...]lipgloss.Color{board.Black: "16", board.White: "231"} {
		disc := felt.Foreground(ink).Render("●")
		p.disc[side] = felt.Render(" ") + disc + felt.Render(" ")
		p.marked[side] = accent.Render("(") + disc + accent.Render(")")
	}
	return p
}

// board returns the column letters, and then a line for each row.
func (p palette) board(position board.Position, legal, marked board.Bits) []string {
	size := position.Size()
	lines := []string{"   " + " a  b  c  d  e  f  g  h  i  j "[:3*size]}
	for row := range int(size) {
		line := fmt.Appendf(nil, "%2d ", row+1)
		for col := range int(size) {
			square := board.SquareAt(col, row)
			switch cell, content := size.Cell(square), position.At(square); {
			case legal.Has(cell):
				line = append(line, p.legal...)
			case content == board.Vacant:
				line = append(line, p.empty...)
			case marked.Has(cell):
				line = append(line, p.marked[content]...)
			default:
				line = append(line, p.disc[content]...)
			}
		}
		lines = append(lines, string(line))
	}
	return lines
}
