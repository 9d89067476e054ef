package report

import (
	"encoding/json"
	"io"

	"outflank/engine/board"
	"outflank/engine/review"
	"outflank/protocol/record"
)

type moveRow struct {
	Game      int            `json:"game"`
	Ply       int            `json:"ply"`
	Side      string         `json:"side"`
	Move      board.Square   `json:"move"`
	Score     float64        `json:"score"`
	Best      board.Square   `json:"best"`
	BestScore float64        `json:"best_score"`
	Loss      float64        `json:"loss"`
	Exact     bool           `json:"exact"`
	PV        []board.Square `json:"pv"`
}

type summaryRow struct {
	Game    int `json:"game"`
	Summary struct {
		Source  string        `json:"source"`
		Variant string        `json:"variant"`
		Size    int           `json:"size"`
		Opening string        `json:"opening"`
		Result  *int          `json:"result"`
		Black   playerSummary `json:"black"`
		White   playerSummary `json:"white"`
	} `json:"summary"`
}

type playerSummary struct {
	Name      string  `json:"name"`
	Moves     int     `json:"moves"`
	BestMoves int     `json:"best_moves"`
	Mistakes  int     `json:"mistakes"`
	Blunders  int     `json:"blunders"`
	Loss      float64 `json:"loss"`
	MeanLoss  float64 `json:"mean_loss"`
	ExactLoss float64 `json:"exact_loss"`
}

// WriteJSON writes a line for each move, and then the summary; or one line for Err.
func (g Game) WriteJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	if g.Err != nil {
		return encoder.Encode(map[string]string{"error": g.Err.Error()})
	}
	for _, m := range g.Review {
		err := encoder.Encode(moveRow{
			Game: g.Number, Ply: m.Ply, Side: string(m.Position.Side().Symbol()),
			Move: m.Played.Move, Score: m.Played.Score.Discs(),
			Best: m.Best.Move, BestScore: m.Best.Score.Discs(), PV: m.Best.PV,
			Loss: m.Loss().Discs(), Exact: m.Exact(),
		})
		if err != nil {
			return err
		}
	}
	row, rules := summaryRow{Game: g.Number}, g.Record.Game.Start().Rules()
	sum := &row.Summary
	sum.Source, sum.Opening = g.Record.Source.String(), g.Opening()
	sum.Variant, sum.Size = rules.Variant.String(), int(rules.Size)
	sum.Black = summarize(g.Record.Black, g.Review.Summary(board.Black))
	sum.White = summarize(g.Record.White, g.Review.Summary(board.White))
	if result := g.Record.Outcome(); result.Known == record.FullScore {
		sum.Result = &result.Score
	}
	return encoder.Encode(row)
}

func summarize(name string, s review.Summary) playerSummary {
	return playerSummary{
		Name: name, Moves: s.Moves,
		BestMoves: s.BestMoves, Mistakes: s.Mistakes, Blunders: s.Blunders,
		Loss: s.Loss.Discs(), MeanLoss: s.MeanLoss().Discs(), ExactLoss: s.ExactLoss.Discs(),
	}
}
