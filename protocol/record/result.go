package record

import (
	"math"

	"outflank/engine/board"
)

// Certainty says how much of a result is known.
type Certainty uint8

const (
	// NoResult is that of a game still going on.
	NoResult Certainty = iota
	// WinnerOnly has a Score of +1 or -1, which only tells the winner.
	WinnerOnly
	// FullScore has Black's score in discs.
	FullScore
)

// Reasons for which a game ends early. A match journal has others too.
const (
	ReasonResigned = "resigned"
	ReasonTime     = "time"
	ReasonAgreed   = "agreed"
)

// Result is how a game ended.
type Result struct {
	Known  Certainty
	Score  int    // positive if Black won, in every variant
	Reason string // why it ended early, if the record says
}

// Outcome returns the result on the board if the game is over, since files
// state wrong ones, and the stated result if it is not.
func (r *Record) Outcome() Result {
	if score, over := r.Game.Result(); over {
		return Result{Known: FullScore, Score: score}
	}
	return r.Stated
}

// winner must not be asked of a draw.
func (r Result) winner() board.Color {
	if r.Score > 0 {
		return board.Black
	}
	return board.White
}

// scoreResult rounds a stated score; one that no game can reach only tells the winner.
func scoreResult(score float64, size board.Size) Result {
	if math.Abs(score) > float64(size.Cells()) {
		return winnerResult(int(math.Copysign(1, score)))
	}
	return Result{Known: FullScore, Score: int(math.Round(score))}
}

// winnerResult takes +1 for Black, -1 for White and 0 for a draw.
func winnerResult(sign int) Result {
	if sign == 0 {
		return Result{Known: FullScore}
	}
	return Result{Known: WinnerOnly, Score: sign}
}

// discsResult is the result of a game that ended with these disc counts.
func discsResult(black, white int, rules board.Rules) Result {
	if rules.Variant == board.Anti {
		black, white = white, black
	}
	return scoreResult(float64(black-white), rules.Size)
}
