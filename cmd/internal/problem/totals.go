package problem

import (
	"math"

	"outflank/engine/board"
)

// Totals sum up a run of answers.
type Totals struct {
	Positions, Errors int
	Nodes             uint64
	// Scored counts the positions whose file gives a score, and Disagreements
	// those of them where a proof refutes the file.
	Scored, Disagreements int
	// Named counts the positions whose file names a best move.
	Named int

	bestMoves  int
	scoreError float64
}

// Add counts an answer.
func (t *Totals) Add(a Answer) {
	if a.Err != nil {
		t.Errors++
		return
	}
	t.Positions++
	t.Nodes += a.Nodes
	if len(a.Expected) == 0 {
		return
	}
	best := a.expectedBest()
	t.Scored++
	t.scoreError += math.Abs(a.Best().Score.Discs() - float64(best.Score))
	if a.Disagreement != "" {
		t.Disagreements++
	}
	if best.Move != board.NoMove {
		t.Named++
		if score, listed := a.expectedScore(a.Best().Move); listed && score == best.Score {
			t.bestMoves++
		}
	}
}

// MeanError is the mean distance from the file's score in discs, over Scored positions.
func (t *Totals) MeanError() float64 { return t.scoreError / float64(t.Scored) }

// BestMoveRate is the share of Named positions that got one of the file's best moves.
func (t *Totals) BestMoveRate() float64 { return float64(t.bestMoves) / float64(t.Named) }
