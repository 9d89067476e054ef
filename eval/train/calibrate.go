package train

import (
	"context"
	"math"
	"math/rand/v2"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/eval"
)

// Calibration searches go as deep as these allow; deeper ones are extrapolated.
const calibrationDepth, calibrationNodes = 12, 600_000

// calibrate fits the noise model that ProbCut uses, from searches of n of the
// pool's boards without pruning.
func calibrate(ctx context.Context, net *eval.Net, from *pool, n, threads int, random *rand.Rand) (eval.Noise, error) {
	positions := make([]board.Position, n)
	for i := range positions {
		positions[i] = board.NewPosition(net.Rules(), from.training.draw(random, from.training.added).board, board.Black)
	}
	scores := make([][]engine.Score, n) // by depth
	err := inParallel(ctx, net, engine.FullWidth, threads, n, func(ctx context.Context, e *engine.Engine, i int) error {
		static, err := e.Evaluate(positions[i])
		if err != nil {
			return err
		}
		scores[i] = []engine.Score{static}
		limits := engine.Limits{Depth: min(calibrationDepth, max(positions[i].Empties()-1, 1)), Nodes: calibrationNodes}
		_, err = e.Search(ctx, engine.Request{Position: positions[i], Limits: limits}, func(r engine.Result) {
			if r.Best().Proof == engine.Estimate {
				scores[i] = append(scores[i], r.Best().Score)
			}
		})
		return err
	})
	if err != nil {
		return eval.Noise{}, err
	}

	var misses []miss
	for i, byDepth := range scores {
		share := float64(positions[i].Empties()) / float64(net.Rules().Size.Cells())
		for deep := 1; deep < len(byDepth); deep++ {
			for shallow := range min(deep/2+2, deep) {
				misses = append(misses, miss{eval.NoiseTerms(share, shallow, deep), math.Abs((byDepth[deep] - byDepth[shallow]).Discs())})
			}
		}
	}
	return fitNoise(misses), nil
}

// miss is how far one shallow search fell from a deep one.
type miss struct {
	terms [len(eval.Noise{})]float64
	discs float64
}

// fitNoise fits the logarithm of the mean miss by maximum likelihood, which
// outliers sway less than they would a variance.
func fitNoise(misses []miss) (noise eval.Noise) {
	const rounds, rate, momentum = 1000, 0.03, 0.95
	var weights, velocity [len(noise)]float64
	weights[0] = 1
	for range rounds {
		for i := range velocity {
			velocity[i] *= momentum
		}
		for _, m := range misses {
			exponent := 0.0
			for i, term := range m.terms {
				exponent += term * weights[i]
			}
			pull := min(m.discs*math.Exp(-exponent)-1, 10) / float64(len(misses))
			for i, term := range m.terms {
				velocity[i] += rate * pull * term
			}
		}
		for i, v := range velocity {
			weights[i] += v
		}
	}
	weights[0] += math.Log(math.Pi/2) / 2 // from a normal error's mean size to its deviation
	for i, w := range weights {
		noise[i] = float32(w)
	}
	return noise
}
