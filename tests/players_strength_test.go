package tests

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/referee"
)

const quickGames = 8

// With few games these tests catch only what is plainly broken. To measure:
//
//	go test ./tests -v -run 'TestLevelLadder|TestEvaluators' -games 400
var gamesFlag = flag.Int("games", quickGames, "games in each match of TestLevelLadder and TestEvaluators")

// mover chooses a move in a position that has one.
type mover func(board.Position) board.Square

func randomMover() mover {
	rng := rand.New(rand.NewPCG(1, 2))
	return func(p board.Position) board.Square {
		moves := p.Moves()
		return moves[rng.IntN(len(moves))]
	}
}

func engineMover(t *testing.T, eng *engine.Engine, req engine.Request) mover {
	t.Cleanup(eng.Close)
	return func(p board.Position) board.Square {
		req.Position = p
		result, err := eng.Search(t.Context(), req, nil)
		if err != nil {
			t.Fatal(err)
		}
		return result.Best().Move
	}
}

// duel returns first's share of the points. Each pair of games swaps colours
// after the same few random moves.
func duel(rules board.Rules, first, second mover, games int) float64 {
	const randomPlies = 4
	points, random := 0.0, randomMover()
	var opening board.Position
	for game := range games {
		side := board.Color(game % 2)
		if side == board.Black {
			opening = board.Initial(rules)
			for range randomPlies {
				opening, _ = opening.Play(random(opening))
			}
		}
		p := opening
		for !p.Over() {
			move := board.Pass
			if p.CanMove() {
				move = [...]mover{first, second}[p.Side()^side](p)
			}
			var err error
			if p, err = p.Play(move); err != nil {
				panic(err)
			}
		}
		points += float64(min(max(p.FinalScore(side), -1), 1)+1) / 2
	}
	return points / float64(games)
}

// wantShare plays a match, and fails if chance cannot explain a share outside least to most.
func wantShare(t *testing.T, rules board.Rules, first, second mover, least, most float64) {
	t.Helper()
	share := duel(rules, first, second, *gamesFlag)
	t.Logf("%.1f%% of %d games", 100*share, *gamesFlag)
	slack := func(p float64) float64 { return 3 * math.Sqrt(p*(1-p)/float64(*gamesFlag)) }
	if share < least-slack(least) || share > most+slack(most) {
		t.Errorf("want %.0f%% to %.0f%%", 100*least, 100*most)
	}
}

func TestLevelLadder(t *testing.T) {
	t.Parallel()
	atLevel := func(t *testing.T, level int) mover {
		return engineMover(t, engine.New(engine.Options{Seed: uint64(level)}, eval.Embedded), engine.Request{Level: level})
	}
	for _, rules := range referee.Games() {
		step := 0.5 // the levels are tuned for the usual game, and need only rise in the others
		if rules == board.Othello() {
			step = 0.7
		}
		t.Run(rules.String()+"/1 against random", func(t *testing.T) {
			wantShare(t, rules, atLevel(t, 1), randomMover(), 0.5, 0.7)
		})
		for level := 2; level < engine.FullStrength; level++ {
			t.Run(fmt.Sprintf("%s/%d against %d", rules, level, level-1), func(t *testing.T) {
				wantShare(t, rules, atLevel(t, level), atLevel(t, level-1), step, 1)
			})
		}
	}
}

// heuristic is the evaluator that everyone writes first. Moves are worth having
// in both variants, but corners are a burden in anti-reversi.
type heuristic struct {
	size        board.Size
	corners     board.Bits
	cornerWorth int
}

func newHeuristic(rules board.Rules) (heuristic, error) {
	h, last := heuristic{size: rules.Size, cornerWorth: 500}, int(rules.Size)-1
	for i := range 4 {
		h.corners = h.corners.Or(board.Bit(rules.Size.Cell(board.SquareAt(i%2*last, i/2*last))))
	}
	if rules.Variant == board.Anti {
		h.cornerWorth = -h.cornerWorth
	}
	return h, nil
}

func (h heuristic) Evaluate(b board.Board) int {
	worth := func(b board.Board) int {
		return 100*h.size.Moves(b).Count() + h.cornerWorth*b.Own.And(h.corners).Count()
	}
	return worth(b) - worth(b.Passed())
}

// Spread is not used by a search of full width.
func (heuristic) Spread(int, int, int) float64 { return 0 }

func TestEvaluators(t *testing.T) {
	t.Parallel()
	atDepth := func(depth int) engine.Request { return engine.Request{Limits: engine.Limits{Depth: depth}} }
	trained := func(t *testing.T, depth int) mover {
		return engineMover(t, engine.New(engine.Options{}, eval.Embedded), atDepth(depth))
	}
	for _, rules := range referee.Games() {
		t.Run(rules.String()+"/depth 1 against random", func(t *testing.T) {
			wantShare(t, rules, trained(t, 1), randomMover(), 0.95, 1)
		})
		t.Run(rules.String()+"/depth 4 against heuristic at depth 6", func(t *testing.T) {
			if rules.Size == board.Size10 && *gamesFlag == quickGames {
				t.Skip("slow on 10x10: ask for it with -games")
			}
			opponent := engineMover(t, engine.New(engine.Options{Pruning: engine.FullWidth}, newHeuristic), atDepth(6))
			wantShare(t, rules, trained(t, 4), opponent, 0.9, 1)
		})
	}
}
