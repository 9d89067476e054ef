package problem

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"outflank/cmd/internal/view"
	"outflank/engine"
)

// Table prints answers for people. Its columns have fixed widths, since each
// row is printed before the next is known.
type Table struct{ Question }

// shownMoves keeps a row within 120 columns.
const shownMoves = 16

func appendTableRow(out []byte, place, empties, depth, move, score, nodes, seconds, pv string) []byte {
	out = fmt.Appendf(out, "%6s %7s %7s  %-4s %6s %15s %9s  %s", place, empties, depth, move, score, nodes, seconds, pv)
	return append(bytes.TrimRight(out, " "), '\n')
}

// Heading comes before the rows of each file.
func (Table) Heading(file string) string {
	return file + "\n" + string(appendTableRow(nil, "line", "empties", "depth", "move", "score", "nodes", "seconds", "variation"))
}

// Row spells an answer, with a line for each move. An error has none.
func (f Table) Row(a Answer) (out []byte) {
	if a.Err != nil {
		return nil
	}
	for i, line := range a.Lines {
		move, score, pv := line.Move.String(), f.score(line), variation(line)
		if i > 0 {
			out = appendTableRow(out, "", "", "", move, score, "", "", pv)
			continue
		}
		out = appendTableRow(out, strconv.Itoa(cmp.Or(a.Source.Line, a.Source.Game)), strconv.Itoa(a.Position.Empties()),
			DepthText(a.Result), move, score, view.Count(a.Nodes), strconv.FormatFloat(a.Elapsed.Seconds(), 'f', 3, 64), pv)
	}
	return out
}

func (f Table) score(line engine.Line) string {
	switch {
	case f.Request.Goal == engine.WinDrawLoss || line.Proof == engine.Outcome:
		return Outcome(line.Score)
	case line.Score >= 0:
		return "+" + line.ScoreText()
	}
	return line.ScoreText()
}

// DepthText spells a result's depth, with its confidence if it is only probable.
func DepthText(r engine.Result) string {
	if r.Best().Proof == engine.Probable {
		return fmt.Sprintf("%d@%d%%", r.Depth, r.Confidence)
	}
	return strconv.Itoa(r.Depth)
}

func variation(line engine.Line) string {
	if len(line.PV) > shownMoves {
		return strings.Join(spellMoves(line.PV[:shownMoves-1]), " ") + " ..."
	}
	return strings.Join(spellMoves(line.PV), " ")
}

// Summary spells the totals, if anything was answered.
func (f Table) Summary(t *Totals, cost view.Cost) []byte {
	if t.Positions == 0 {
		return nil
	}
	out := fmt.Appendf(nil, "\npositions: %d, nodes: %s, %.3f s (CPU %.3f s), %s nodes a CPU second\n", t.Positions,
		view.Count(t.Nodes), cost.Wall.Seconds(), cost.CPU.Seconds(), view.Count(view.Speed(t.Nodes, cost.CPU)))
	if t.Errors > 0 {
		out = fmt.Appendf(out, "not answered: %d\n", t.Errors)
	}
	if t.Scored == 0 {
		return out
	}
	out = fmt.Appendf(out, "scored in the file: %d", t.Scored)
	if f.Request.Goal != engine.BestMove {
		return fmt.Appendf(out, ", disagreements: %d\n", t.Disagreements)
	}
	out = fmt.Appendf(out, ", mean error: %.3f discs", t.MeanError())
	if t.Named > 0 {
		out = fmt.Appendf(out, ", best move: %.1f%%", 100*t.BestMoveRate())
	}
	return append(out, '\n')
}
