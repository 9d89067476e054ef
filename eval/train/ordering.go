package train

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/endgame"
	"outflank/internal/atomicfile"
)

// Proofs start from the positions of self-play that are in this range of
// empties and not lopsided, and are sampled in the next.
const (
	leastRootEmpties, mostRootEmpties       = 20, 26
	mostRootScore                           = 30 * engine.Disc
	leastStudiedEmpties, mostStudiedEmpties = 7, 16
)

// node is the trials of one node's moves, of which one at least was enough.
type node []engine.Trial

func (n node) empties() float64 { return float64(n[0].Effort[engine.TermEmpties]) }

// FitOrdering plays games, samples the proofs of their endgames, and writes to
// Out, as JSON, the engine.SolverOrdering that makes such proofs small.
func FitOrdering(ctx context.Context, s Settings, play Play, games int) error {
	if err := atomicfile.Check(s.Out); err != nil {
		return err
	}
	nodes, err := s.studyGames(ctx, play, games)
	if err != nil {
		return err
	}
	small := slices.DeleteFunc(slices.Clone(nodes), func(n node) bool { return n.empties() > endgame.MaxEmpties })
	large := slices.DeleteFunc(nodes, func(n node) bool { return n.empties() <= endgame.MaxEmpties })
	if min(len(small), len(large)) < 100 {
		return errors.New("the games are too few to fit anything to")
	}
	random := rand.New(rand.NewPCG(play.Seed, streamFit))
	var o engine.SolverOrdering
	quick := fitChoice(small, random, func(t *engine.Trial) []float32 { return t.Quick[:] })
	o.Quick = board.RoundOrdering(board.OrderingTerms(quick))
	for _, n := range large {
		for i := range n {
			n[i].Effort[engine.TermQuick] = o.Quick.Cost(&n[i].Quick) / engine.QuickUnit
		}
	}
	o.Effort = engine.EffortTerms(fitChoice(large, random, func(t *engine.Trial) []float32 { return t.Effort[:] }))
	fitLevel(&o.Effort, large)
	text, err := json.MarshalIndent(o, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(s.Out, func(w io.Writer) { _, _ = w.Write(append(text, '\n')) })
}

func (s Settings) studyGames(ctx context.Context, play Play, games int) (nodes []node, err error) {
	net, err := s.loadNet()
	for done := 0; done < games && err == nil; {
		round := make([][]node, min(200*s.Threads, games-done))
		err = inParallel(ctx, net, engine.Bold, s.Threads, len(round), func(ctx context.Context, e *engine.Engine, i int) (err error) {
			round[i], err = play.newPlayer(e, done+i).study(ctx, s.Rules)
			return err
		})
		if nodes, done = append(nodes, slices.Concat(round...)...), done+len(round); s.Report != nil {
			s.Report(Progress{Done: done, Total: games})
		}
	}
	return nodes, err
}

// study plays a game, and samples a node from the proof of each of its positions that is in range.
func (p *player) study(ctx context.Context, rules board.Rules) (nodes []node, err error) {
	game, err := p.play(ctx, rules)
	if err != nil {
		return nil, err
	}
	var roots []sample
	if err := game.replay(rules.Size, func(root sample) { roots = append(roots, root) }); err != nil {
		return nil, err
	}
	for _, root := range roots {
		from := board.NewPosition(rules, root.board, board.Black)
		if from.Empties() < leastRootEmpties || from.Empties() > mostRootEmpties || max(root.label, -root.label) > mostRootScore {
			continue
		}
		empties := leastStudiedEmpties + p.random.IntN(mostStudiedEmpties-leastStudiedEmpties+1)
		trials, err := p.engine.Study(from, root.label, empties, p.random)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(trials, func(t engine.Trial) bool { return t.Enough }) {
			nodes = append(nodes, trials)
		}
	}
	return nodes, nil
}

// costs returns what it takes to try each move first.
func (n node) costs() (costs []float64) {
	least := math.Inf(1)
	for _, t := range n {
		if t.Enough {
			least = min(least, float64(t.Nodes))
		}
	}
	for _, t := range n {
		cost := float64(t.Nodes)
		if !t.Enough {
			cost += 1.3 * least // and another move, which need not be the easiest
		}
		costs = append(costs, cost)
	}
	return costs
}

// fitChoice finds weights under which the move whose terms have the least sum
// is cheap. It lowers the expected cost of a softmax choice, which sharpens as
// the weights grow.
func fitChoice(nodes []node, random *rand.Rand, termsOf func(*engine.Trial) []float32) []float32 {
	const (
		epochs, rate = 30, 0.3
		growth       = 1.8 // of a proof with each empty; dividing by it makes all levels count alike
	)
	weights := make([]float32, len(termsOf(&nodes[0][0])))
	gradient, energy := make([]float64, len(weights)), make([]float64, len(weights))
	for step := range epochs * len(nodes) {
		n := nodes[random.IntN(len(nodes))]
		costs, chances := n.costs(), n.softmax(termsOf, weights)
		expected := 0.0
		for i, chance := range chances {
			expected += chance * costs[i]
		}
		clear(gradient)
		for i := range n {
			pull := chances[i] * (expected - costs[i]) / math.Pow(growth, n.empties()-leastStudiedEmpties)
			for j, term := range termsOf(&n[i]) {
				gradient[j] += pull * float64(term)
			}
		}
		for j, g := range gradient {
			energy[j] += g * g
			weights[j] -= float32(rate * (1 - float64(step)/float64(epochs*len(nodes))) * g / math.Sqrt(energy[j]+1000))
		}
	}
	return weights
}

// softmax returns the chance of each move to be tried first.
func (n node) softmax(termsOf func(*engine.Trial) []float32, weights []float32) []float64 {
	chances, total := make([]float64, len(n)), 0.0
	for i := range n {
		for j, term := range termsOf(&n[i]) {
			chances[i] += float64(term * weights[j])
		}
	}
	least := slices.Min(chances)
	for i, sum := range chances {
		chances[i] = math.Exp(least - sum)
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// fitLevel scales the weights, and sets the two that no choice depends on, so
// that they sum to the logarithm of a proof's nodes.
func fitLevel(weights *engine.EffortTerms, nodes []node) {
	weights[engine.TermOne], weights[engine.TermEmpties] = 0, 0
	var sums, empties, logNodes []float64
	for _, n := range nodes {
		for _, t := range n {
			if t.Enough {
				sums, empties = append(sums, float64(t.Effort.Dot(weights))), append(empties, n.empties())
				logNodes = append(logNodes, math.Log(float64(t.Nodes)))
			}
		}
	}
	// Least squares in two variables.
	ss, ee, se := covariance(sums, sums), covariance(empties, empties), covariance(sums, empties)
	sy, ey := covariance(sums, logNodes), covariance(empties, logNodes)
	scale, perEmpty := (sy*ee-ey*se)/(ss*ee-se*se), (ey*ss-sy*se)/(ss*ee-se*se)
	for i := range weights {
		weights[i] *= float32(scale)
	}
	weights[engine.TermOne] = float32(mean(logNodes) - scale*mean(sums) - perEmpty*mean(empties))
	weights[engine.TermEmpties] = float32(perEmpty)
}

func mean(xs []float64) (m float64) {
	for _, x := range xs {
		m += x / float64(len(xs))
	}
	return m
}

func covariance(xs, ys []float64) (c float64) {
	for i, x := range xs {
		c += x * ys[i] / float64(len(xs))
	}
	return c - mean(xs)*mean(ys)
}
