package train

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"outflank/internal/atomicfile"
)

// WriteLabels plays games first, first+step and so on below games, and writes them to Out,
// which must not exist. If it is stopped, Out holds the games finished by then.
func WriteLabels(ctx context.Context, s Settings, play Play, first, step, games int) (err error) {
	net, err := s.loadNet()
	if err != nil {
		return err
	}
	out, err := os.OpenFile(s.Out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.Close()) }()
	if _, err := out.Write(labelsHeader(s.Rules)); err != nil {
		return err
	}
	for next := first; next < games; {
		var numbers []int
		for ; next < games && len(numbers) < 200*s.Threads; next += step {
			numbers = append(numbers, next)
		}
		played, stopped := play.playGames(ctx, net, numbers, s.Threads)
		if _, err := out.Write(appendGames(nil, played)); err != nil || stopped != nil {
			return errors.Join(err, stopped)
		}
		if s.Report != nil {
			s.Report(Progress{Done: min(next, games), Total: games})
		}
	}
	return nil
}

// FitLabels learns from labels files, each sample epochs times on average, and
// writes the weights to Out.
func FitLabels(ctx context.Context, s Settings, paths []string, epochs int, seed uint64) error {
	if err := atomicfile.Check(s.Out); err != nil {
		return err
	}
	m, err := s.startingModel(seed)
	if err != nil {
		return err
	}
	samples := newPool(s.Rules.Size, math.MaxInt)
	for _, path := range paths {
		if err := errors.Join(s.spare(path), s.loadLabels(path, samples)); err != nil {
			return err
		}
	}
	count := samples.training.added
	if count == 0 {
		return errors.New("the files hold no labels")
	}
	random := rand.New(rand.NewPCG(seed, streamFit))
	const rounds = 50
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.fit(epochs*count/rounds+1, &samples.training, count, s.rateAt(float64(round)/(rounds-1)), random)
		m.limitRows()
		net, err := m.Quantise()
		if err != nil {
			return err
		}
		s.report(round+1, rounds, samples, net)
	}
	return s.finish(ctx, m, samples, seed)
}

func (s Settings) loadLabels(path string, into *pool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err = readLabels(file, s.Rules, into.add); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	// A shard that was killed ends in half a game, and the others are sound.
	if errors.Is(err, errCutOff) && s.Complain != nil {
		s.Complain(err)
		return nil
	}
	return err
}
