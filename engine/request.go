package engine

import (
	"math"
	"strconv"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// Request is one question to the engine.
type Request struct {
	Position board.Position
	Goal     Goal
	Limits   Limits
	// Top is how many of the best moves to score: 0 means one, and AllMoves all.
	Top int
	// Only, if not empty, restricts the search to these legal moves.
	Only []board.Square
	// Level is the strength of play, from 1; 0 and 8 are full strength.
	Level int
}

// AllMoves is the Top that scores every move.
const AllMoves = math.MaxInt32

// Goal is what a search is for.
type Goal uint8

const (
	// BestMove finds the best move that the limits allow, solving when it can.
	BestMove Goal = iota
	// ExactScore proves the final score. Limits do not apply: only the context ends it.
	ExactScore
	// WinDrawLoss is like ExactScore, but proves only the score's sign.
	WinDrawLoss
)

// Limits bound a search; whichever is reached first ends it. With none set it
// goes on until the position is solved or its context ends.
type Limits struct {
	// Depth is how many discs to look ahead. Passes are free.
	Depth int
	// SolveFrom lifts Depth for positions with at most this many empties.
	SolveFrom int
	// Selective lets a search near the end of the game spend the work of Depth
	// on a Probable score, which is the better one there.
	Selective bool
	Nodes     uint64
	MoveTime  time.Duration
	// Clock is the mover's clock, of which the engine takes a share.
	Clock game.Clock
	// Overhead is kept back from MoveTime and, for each move, from Clock.
	Overhead time.Duration
}

// allowSolving reports whether Depth lets a search reach the end of the game.
func (l Limits) allowSolving(empties int) bool {
	return l.Depth <= 0 || empties <= max(l.Depth, l.SolveFrom)
}

// DefaultMoveTime is what commands and protocols allow when the user sets no limit.
const DefaultMoveTime = time.Second

// Score is a final margin for the side to move, in hundredths of a disc.
type Score int32

// Disc is the Score of one disc.
const Disc Score = 100

// Discs returns the score in discs.
func (s Score) Discs() float64 { return float64(s) / float64(Disc) }

// Proof says how far a score can be trusted.
type Proof uint8

const (
	// Estimate comes from the evaluator, at the end of a search of limited depth.
	Estimate Proof = iota
	// Probable comes from a search to the end of the game that skipped unlikely lines.
	Probable
	// Outcome has a proven sign, and only the sign counts.
	Outcome
	// Exact is proven.
	Exact
)

// Line is a move with its score.
type Line struct {
	// Move is board.Pass when that is forced, and board.NoMove when the game is over.
	Move  board.Square
	Score Score
	Proof Proof
	// PV starts with Move and holds its passes. An Exact one reaches the end
	// of the game, unless time ran out in the moment after the proof. It is
	// empty when the game is over.
	PV []board.Square
}

// ScoreText spells the score in discs: whole if it is exact, else with two decimals.
func (l Line) ScoreText() string {
	if l.Proof == Exact {
		return strconv.Itoa(int(l.Score / Disc))
	}
	return strconv.FormatFloat(l.Score.Discs(), 'f', 2, 64)
}

// Result is what a search has found so far, or in the end.
type Result struct {
	// Lines holds the best moves, best first: always one at least.
	Lines []Line
	// Depth is the number of discs looked ahead: the empties, once solving.
	Depth int
	// Confidence is the rough percentage that a Probable score stands for;
	// 100 for a proof, and 0 for an Estimate.
	Confidence int
	Nodes      uint64
	Elapsed    time.Duration
}

// Best returns the first of Lines.
func (r Result) Best() Line { return r.Lines[0] }
