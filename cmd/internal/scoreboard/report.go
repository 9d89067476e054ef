// Package scoreboard shows a match to people: its running score and its report.
package scoreboard

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"outflank/protocol/match"
	"outflank/protocol/match/stats"
)

// Write writes the report, as text or as one line of JSON. test may be nil.
func Write(out io.Writer, s match.Summary, test *stats.SPRT, asJSON bool) error {
	if asJSON {
		return json.NewEncoder(out).Encode(s)
	}
	if s.Games == 0 {
		_, err := fmt.Fprintln(out, "No games have been played.")
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s against %s: %d games, seed %d\n\n", s.Engines[0].Name, s.Engines[1].Name, s.Games, s.Seed)
	fmt.Fprintf(table, "Score\t%.1f%%: %d wins, %d draws, %d losses\n", 100**s.Score, s.Wins, s.Draws, s.Losses)
	fmt.Fprintf(table, "Elo\t%s\n", elo(s))
	fmt.Fprintf(table, "Margin\t%s\n", optional("%+.2f discs a game", s.MeanMargin, "none"))
	fmt.Fprintf(table, "Pairs\t%d with 0, 0.5, 1, 1.5 and 2 points\n", s.Pentanomial)
	if test != nil {
		verdict := map[stats.Verdict]string{stats.H0: "H0 accepted", stats.H1: "H1 accepted", stats.Undecided: "undecided"}
		fmt.Fprintf(table, "SPRT\t%s: LLR %.2f, bounds ±%.2f (H0: %g Elo, H1: %g Elo)\n",
			verdict[s.SPRT], *s.LLR, stats.Bound(), test.Elo0, test.Elo1)
	}
	fmt.Fprint(table, "\nEngine\tMoves\tWall time\tCPU time\tCPU a move\tFaults\n")
	for _, e := range s.Engines {
		fmt.Fprintf(table, "%s\t%d\t%.2f s\t%.2f s\t%.2f ms\t%s\n",
			e.Name, e.Moves, e.WallSeconds, e.CPUSeconds, 1000*e.CPUSeconds/float64(max(e.Moves, 1)), faults(e))
	}
	return table.Flush()
}

func optional(format string, figure *float64, otherwise string) string {
	if figure == nil {
		return otherwise
	}
	return fmt.Sprintf(format, *figure)
}

func elo(s match.Summary) string {
	return optional("%+.1f", s.Elo, "unbounded") + optional(" ± %.1f (95%%)", s.EloError, "")
}

func faults(e match.Usage) string {
	if len(e.Faults) == 0 {
		return "none"
	}
	var kinds []string
	for _, reason := range slices.Sorted(maps.Keys(e.Faults)) {
		kinds = append(kinds, fmt.Sprintf("%d %s", e.Faults[reason], reason))
	}
	return strings.Join(kinds, ", ")
}
