package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"outflank/engine/board"
	"outflank/engine/review"
)

//go:embed page.html
var pageTemplate string

// diagramsPerGame is how many of a game's mistakes get a diagram.
const diagramsPerGame = 6

// WriteHTML writes the games as one page that loads nothing and has no script.
func WriteHTML(w io.Writer, games []Game) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"score": Score, "line": Line, "loss": loss, "mark": mark, "discs": discs,
		"chart": newChart, "diagram": newDiagram,
		"costliest": func(r review.Review) []review.Move { return r.Costliest(diagramsPerGame) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, games)
}

// chart is the graph of Black's score. Its plot is chartWidth wide, and reaches
// chartHeight above and below y = 0.
type chart struct {
	Top    string // the score at either edge
	Area   string // the corners of a polygon between the scores and the axis
	Points []chartPoint
}

const chartWidth, chartHeight = 900, 100

type chartPoint struct {
	review.Move
	X, Y    int
	Labeled bool
}

func newChart(moves review.Review) chart {
	top := graphRange(moves)
	c := chart{Top: Score(top, true)}
	var area strings.Builder
	for i, move := range moves {
		point := chartPoint{
			Move: move, Labeled: move.Ply%10 == 0,
			X: (i + 1) * chartWidth / len(moves),
			Y: int(-min(max(blackScore(move), -top), top) * chartHeight / top),
		}
		fmt.Fprintf(&area, " %d,%d", point.X, point.Y)
		c.Points = append(c.Points, point)
	}
	c.Area = fmt.Sprintf("0,0%s %d,0", &area, chartWidth)
	return c
}

// diagram is the board before a move. A square is one unit wide, with a1 at 0,0.
type diagram struct {
	Size         int
	Lines        []diagramLine
	Discs        [2][]board.Square // indexed by board.Color
	Played, Best board.Square
}

// diagramLine names a column and the row with the same number.
type diagramLine struct {
	Col string
	Row int
}

func newDiagram(move review.Move) diagram {
	size := move.Position.Size()
	d := diagram{Size: int(size), Played: move.Played.Move, Best: move.Best.Move}
	for i := range int(size) {
		d.Lines = append(d.Lines, diagramLine{string(rune('a' + i)), i + 1})
	}
	for side := range board.Vacant {
		d.Discs[side] = size.Squares(move.Position.Discs(side))
	}
	return d
}
