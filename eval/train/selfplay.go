package train

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/eval"
)

// Play says how games are played and labelled.
type Play struct {
	// Each position is searched Depth or Depth+1 plies deep: labels from depths
	// of one parity alone drift by discs.
	Depth int
	// Each game is solved from SolveFrom or SolveFrom+1 empties on.
	SolveFrom int
	// Seed and a game's number fix all its random choices.
	Seed uint64
}

const (
	// trace is how much of a label comes from the rest of the game, and not
	// from the position's own search.
	trace = 0.85
	// temperature, in discs, spreads the moves that are not the search's own.
	temperature = 2.5
	// Shares of games that open with a long run of random moves, and in which
	// one side blunders often: search trees and weak opponents lead to both.
	scrambledShare, lopsidedShare = 0.08, 0.12
)

// playGames plays the games with the given numbers on several threads. With an
// error it returns those that were finished.
func (p Play) playGames(ctx context.Context, net *eval.Net, numbers []int, threads int) ([]labelledGame, error) {
	games := make([]labelledGame, len(numbers))
	err := inParallel(ctx, net, engine.Bold, threads, len(games), func(ctx context.Context, e *engine.Engine, i int) (err error) {
		games[i], err = p.newPlayer(e, numbers[i]).play(ctx, net.Rules())
		return err
	})
	return slices.DeleteFunc(games, func(g labelledGame) bool { return g.start == board.Board{} }), err
}

// inParallel does tasks 0 to n-1, each on a cleared engine, so that the results
// do not depend on the number of threads.
func inParallel(ctx context.Context, net *eval.Net, pruning engine.Pruning, threads, n int,
	task func(context.Context, *engine.Engine, int) error,
) error {
	group, inner := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(threads, n) {
		group.Go(func() error {
			e := engine.New(engine.Options{Pruning: pruning}, func(board.Rules) (*eval.Net, error) { return net, nil })
			defer e.Close()
			for i := int(taken.Add(1)) - 1; i < n && inner.Err() == nil; i = int(taken.Add(1)) - 1 {
				e.Clear()
				if err := task(inner, e, i); err != nil {
					return err
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// player plays one game against itself.
type player struct {
	Play
	engine *engine.Engine
	random *rand.Rand
}

func (p Play) newPlayer(e *engine.Engine, game int) *player {
	return &player{Play: p, engine: e, random: rand.New(rand.NewPCG(p.Seed, uint64(game)))}
}

// step is what the search made of one position.
type step struct {
	side     board.Color
	value    float64 // in discs
	solved   bool
	followed bool // the search's move was played
}

func (p *player) play(ctx context.Context, rules board.Rules) (labelledGame, error) {
	position := p.opening(rules)
	game := labelledGame{start: position.Board()}
	blunders := [2]float64{0.01, 0.01}
	if p.random.Float64() < lopsidedShare {
		blunders[p.random.IntN(2)] = 0.5 * p.random.Float64()
	}
	solveFrom := p.SolveFrom + p.random.IntN(2)
	var steps []step
	for ; !position.Over(); position = moveOn(position) {
		limits := engine.Limits{Depth: p.Depth + p.random.IntN(2), SolveFrom: solveFrom}
		result, err := p.engine.Search(ctx, engine.Request{Position: position, Limits: limits}, nil)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return labelledGame{}, err
		}
		best := result.Best()
		move := best.Move
		switch chance := p.random.Float64(); {
		case chance < blunders[position.Side()]:
			move = p.anyMove(position)
		case chance > 0.5:
			move = p.plausibleMove(position)
		}
		steps = append(steps, step{position.Side(), best.Score.Discs(), best.Proof == engine.Exact, move == best.Move})
		game.cells = append(game.cells, rules.Size.Cell(move))
		position, _ = position.Play(move) // drawn from the legal moves
	}
	game.labels = label(steps, position)
	return game, nil
}

// moveOn plays a forced pass.
func moveOn(p board.Position) board.Position {
	if p.CanMove() {
		return p
	}
	return p.WithSide(p.Side().Other())
}

func (p *player) opening(rules board.Rules) board.Position {
	start, plies := board.StartStandard, p.random.IntN(11)
	if p.random.IntN(20) == 0 {
		start = board.StartRandom
	} else if rules.Size == board.Size10 && p.random.IntN(5) == 0 {
		start = board.StartSix
	}
	if p.random.Float64() < scrambledShare {
		plies = p.random.IntN(rules.Size.Cells() - 24)
	}
	position := start.Position(rules, p.random)
	for ; plies > 0 && !position.Over(); plies-- {
		position, _ = position.Play(p.anyMove(position))
		position = moveOn(position)
	}
	return position
}

func (p *player) anyMove(position board.Position) board.Square {
	moves := position.Moves()
	return moves[p.random.IntN(len(moves))]
}

// plausibleMove draws a move by the softmax of the static values.
func (p *player) plausibleMove(position board.Position) (chosen board.Square) {
	total := 0.0
	for _, move := range position.Moves() {
		next, _ := position.Play(move)
		value, _ := p.engine.Evaluate(next) // the search has loaded the net already
		weight := math.Exp(-value.Discs() / temperature)
		if total += weight; p.random.Float64()*total <= weight {
			chosen = move
		}
	}
	return chosen
}

// label works backwards from the end of a game. After the search's own move, a
// label leans on the next one. After any other move it takes over only the
// next label's correction to its search, which holds for the sibling too.
func label(steps []step, end board.Position) []engine.Score {
	labels := make([]engine.Score, len(steps))
	next := step{side: end.Side(), value: float64(end.FinalScore(end.Side()))}
	nextLabel, limit := next.value, float64(end.Size().Cells())
	for i := len(steps) - 1; i >= 0; i-- {
		s, sign := steps[i], -1.0
		if s.side == next.side {
			sign = 1
		}
		value := s.value
		switch {
		case s.solved:
		case s.followed:
			value += trace * (sign*nextLabel - s.value)
		default:
			value += trace * sign * (nextLabel - next.value)
		}
		next, nextLabel = s, min(max(value, -limit), limit)
		labels[i] = engine.Score(math.Round(nextLabel * float64(engine.Disc)))
	}
	return labels
}
