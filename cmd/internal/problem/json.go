package problem

import (
	"encoding/json"

	"outflank/cmd/internal/view"
	"outflank/engine"
	"outflank/engine/board"
)

// JSON prints one object for each answer.
type JSON struct{ Question }

type jsonScore struct {
	Move    *string     `json:"move"`
	Score   json.Number `json:"score,omitempty"`
	Outcome string      `json:"outcome,omitempty"`
	Exact   bool        `json:"exact"`
}

type jsonLine struct {
	jsonScore
	PV []string `json:"pv"`
}

type jsonRow struct {
	Position string `json:"position"`
	jsonScore
	Confidence   int        `json:"confidence,omitempty"`
	Depth        int        `json:"depth"`
	PV           []string   `json:"pv"`
	Nodes        uint64     `json:"nodes"`
	Seconds      float64    `json:"seconds"`
	Moves        []jsonLine `json:"moves,omitzero"`
	Disagreement string     `json:"disagreement,omitempty"`
	Source       string     `json:"source"`
}

type jsonError struct {
	Error    string `json:"error"`
	Position string `json:"position,omitempty"`
	Source   string `json:"source"`
}

// Heading is empty: each row names its source.
func (JSON) Heading(string) string { return "" }

// Row spells an answer.
func (f JSON) Row(a Answer) []byte {
	if a.Err != nil {
		row := jsonError{Error: a.Err.Error(), Source: a.Source.String()}
		if a.Position != (board.Position{}) {
			row.Position = a.Position.String()
		}
		return marshal(row)
	}
	best := f.line(a.Best())
	row := jsonRow{
		Position: a.Position.String(), jsonScore: best.jsonScore, Depth: a.Depth, PV: best.PV,
		Nodes: a.Nodes, Seconds: view.Seconds(a.Elapsed), Disagreement: a.Disagreement, Source: a.Source.String(),
	}
	if a.Best().Proof == engine.Probable {
		row.Confidence = a.Confidence
	}
	if f.Request.Top > 0 {
		row.Moves = []jsonLine{}
		for _, line := range a.Lines {
			if line.Move != board.NoMove {
				row.Moves = append(row.Moves, f.line(line))
			}
		}
	}
	return marshal(&row)
}

func (f JSON) line(line engine.Line) jsonLine {
	out := jsonLine{jsonScore{Exact: line.Proof == engine.Exact}, spellMoves(line.PV)}
	if line.Move != board.NoMove {
		out.Move = new(line.Move.String())
	}
	wld := f.Request.Goal == engine.WinDrawLoss
	if !wld {
		out.Score = json.Number(line.ScoreText())
	}
	if wld || line.Proof == engine.Outcome {
		out.Outcome = Outcome(line.Score)
	}
	return out
}

// Summary spells the totals as {"summary":{...}}.
func (f JSON) Summary(t *Totals, cost view.Cost) []byte {
	summary := map[string]any{
		"positions": t.Positions, "errors": t.Errors, "nodes": t.Nodes,
		"seconds": view.Seconds(cost.Wall), "cpu_seconds": view.Seconds(cost.CPU), "scored": t.Scored,
	}
	if f.Request.Goal != engine.BestMove {
		summary["disagreements"] = t.Disagreements
	} else if t.Scored > 0 {
		summary["mean_error"] = t.MeanError()
		if t.Named > 0 {
			summary["best_move_rate"] = t.BestMoveRate()
		}
	}
	return marshal(map[string]any{"summary": summary})
}

func marshal(row any) []byte {
	text, _ := json.Marshal(row) // only strings and finite numbers
	return append(text, '\n')
}

func spellMoves(moves []board.Square) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.String()
	}
	return names
}
