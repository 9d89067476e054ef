// Package train makes evaluator weights from the engine's own games.
//
// Run plays and learns in one loop. WriteLabels and FitLabels are its two
// halves, for self-play that is spread over machines. All three repeat exactly
// from a seed, on any number of threads.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"time"

	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/atomicfile"
)

// Embedded is the Settings.From that names the weights built into the program.
const Embedded = "embedded"

// Settings are what all kinds of training share.
type Settings struct {
	Rules board.Rules
	// From is the weights file or checkpoint to start from, Embedded, or empty
	// to start from nothing.
	From string
	// Out is the file to make.
	Out string
	// Rate is the learning rate, which falls to nearly nothing over a run.
	Rate    float64
	Threads int
	// CheckpointEvery is how much work Run may lose when it is stopped.
	CheckpointEvery time.Duration
	// Report is told of progress.
	Report func(Progress)
	// Complain, if set, is told of a labels file that is cut off, whose whole games are then used.
	Complain func(error)
}

// Progress is how far training has got.
type Progress struct {
	Done, Total int
	Samples     int
	// Bias and Error are the mean and the mean absolute error, in discs, on games that are held out.
	Bias, Error float64
}

// Streams of random numbers that are not a game's: games are numbered from 0 up.
const (
	streamStart = ^uint64(iota)
	streamCalibration
	streamFit = 1 << 63
)

// startingModel loads From, ready to learn.
func (s Settings) startingModel(seed uint64) (*model, error) {
	m, err := s.loadModel()
	if err == nil {
		m.wakeIdleLanes(rand.New(rand.NewPCG(seed, streamStart)))
	}
	return m, err
}

// loadNet loads From, ready to play.
func (s Settings) loadNet() (*eval.Net, error) {
	m, err := s.loadModel()
	if err != nil {
		return nil, err
	}
	return m.Quantise()
}

// loadModel loads From. It refuses an Out that is the same file.
func (s Settings) loadModel() (*model, error) {
	if s.From == "" {
		return emptyModel(s.Rules)
	}
	source := eval.Source(eval.Embedded)
	if s.From != Embedded {
		if err := s.spare(s.From); err != nil {
			return nil, err
		}
		_, m, err := loadCheckpoint(s.From, s.Rules)
		if !errors.Is(err, errNoCheckpoint) {
			return m, err
		}
		if source, err = eval.Open(s.From); err != nil {
			return nil, err
		}
	}
	net, err := source(s.Rules)
	if err != nil {
		return nil, err
	}
	m, err := emptyModel(s.Rules)
	if err == nil {
		net.Unquantise(&m.Floats)
	}
	return m, err
}

// spare refuses to let Out replace an input.
func (s Settings) spare(input string) error {
	in, inErr := os.Stat(input)
	if out, outErr := os.Stat(s.Out); inErr == nil && outErr == nil && os.SameFile(in, out) {
		return fmt.Errorf("%s is an input: write the result to another file", s.Out)
	}
	return nil
}

// rateAt returns the learning rate when a share of the run is done. It starts
// gently, so that good weights are not shaken before Adagrad has its bearings.
func (s Settings) rateAt(share float64) float32 {
	rate := s.Rate * (1 - 0.98*share)
	if s.From != "" {
		rate *= min(0.1+20*share, 1)
	}
	return float32(rate)
}

func (s Settings) report(done, total int, samples *pool, net *eval.Net) {
	if s.Report != nil {
		bias, absolute := samples.heldOutError(net)
		s.Report(Progress{done, total, samples.training.added, bias, absolute})
	}
}

// finish fits the noise model to the final weights, and writes both.
func (s Settings) finish(ctx context.Context, m *model, samples *pool, seed uint64) error {
	net, err := m.Quantise()
	if err != nil {
		return err
	}
	// Enough boards for a good fit, and no more than a short run deserves.
	boards := min(samples.games/200+8, 1200)
	if m.Noise, err = calibrate(ctx, net, samples, boards, s.Threads, rand.New(rand.NewPCG(seed, streamCalibration))); err != nil {
		return err
	}
	if net, err = m.Quantise(); err != nil {
		return err
	}
	return atomicfile.Write(s.Out, func(w io.Writer) { _ = net.Write(w) }) // it can fail only as w does
}
