package report

import (
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/google/go-cmp/cmp"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/review"
	"outflank/protocol/record"
)

// withScores returns moves, by the sides in turn, after which Black has these scores.
func withScores(scores ...engine.Score) (moves review.Review) {
	for i, score := range scores {
		step := review.Step{Position: board.Initial(board.Othello()).WithSide(board.Color(i % 2))}
		step.Played.Score = step.ForBlack(score * engine.Disc)
		step.Best = step.Played
		moves = append(moves, review.Move{Step: step, Ply: i + 1})
	}
	return moves
}

func TestGraph(t *testing.T) {
	want := `Black +32 │    ██
          │    ██
          │   ███
          │ ▄████
      ply ┼────────10─
          │      ▀████
          │        ▀██
          │          █
White +32 │          █
`
	if diff := cmp.Diff(want, graph(withScores(0, 4, 8, 16, 32, 64, -4, -8, -12, -16, -64))); diff != "" {
		t.Error(diff)
	}
}

func TestChart(t *testing.T) {
	if c := newChart(withScores(4, -16, 0)); c.Top != "+16" || c.Area != "0,0 300,-25 600,100 900,0 900,0" {
		t.Errorf("got %s and %q", c.Top, c.Area)
	}
}

func TestNamesStayText(t *testing.T) {
	r, err := record.Parse("f5", record.Defaults{})
	if err != nil {
		t.Fatal(err)
	}
	const name = "</title><img src=x>\"&\x1b[2J\nend"
	r.Black, r.White, r.Event, r.Date = name, name, name, name
	g := Game{Number: 1, Record: r, Review: withScores(0)}

	var page, text strings.Builder
	if err := WriteHTML(&page, []Game{g}); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(page.String(), "<img") || strings.Count(page.String(), "&lt;/title&gt;&lt;img src=x&gt;&#34;&amp;") != 8 {
		t.Errorf("the page is:\n%s", &page)
	}
	if err := g.WriteText(&text, lipgloss.NewRenderer(io.Discard)); err != nil {
		t.Fatal(err)
	}
	if strings.Count(text.String(), `"& [2J end`) != 6 {
		t.Errorf("the text is:\n%s", &text)
	}
}
