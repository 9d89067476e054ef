package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"sync"
	"time"
)

const (
	// reuse is how many samples are learnt for each one that is made.
	reuse = 4
	// windowLimit caps the samples kept: 40 bytes each.
	windowLimit = 24 << 20
)

// run is the loop of self-play and learning.
type run struct {
	Settings
	Play
	games int

	state   checkpoint
	model   *model
	samples *pool
	labels  *os.File
}

// Run plays games and learns from them, then writes the weights to Out. It
// keeps Out.checkpoint and Out.labels beside it, and if they are there, it goes
// on from them. A Seed of 0 is the checkpoint's, or else a random one.
func Run(ctx context.Context, s Settings, play Play, games int) (err error) {
	r := &run{Settings: s, Play: play, games: games, samples: newPool(s.Rules.Size, windowLimit)}
	if err := r.resume(); err != nil {
		return err
	}
	if r.labels, err = os.OpenFile(r.Out+".labels", os.O_RDWR|os.O_CREATE, 0o644); err != nil {
		return err
	}
	defer r.labels.Close()
	if err := r.reloadLabels(); err != nil {
		return fmt.Errorf("%s: %w", r.labels.Name(), err)
	}
	for saved := time.Now(); int(r.state.Games) < r.games; {
		if err := r.round(ctx); err != nil {
			return err
		}
		if time.Since(saved) >= r.CheckpointEvery {
			if err := r.save(); err != nil {
				return err
			}
			saved = time.Now()
		}
	}
	r.learn()
	if err := r.finish(ctx, r.model, r.samples, r.Seed); err != nil {
		return err
	}
	return r.save()
}

func (r *run) resume() (err error) {
	recipe := crc32.ChecksumIEEE(fmt.Append(nil, r.From, r.Rate, r.Depth, r.SolveFrom, r.games))
	path := r.Out + ".checkpoint"
	r.state, r.model, err = loadCheckpoint(path, r.Rules)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(r.Out + ".labels"); err == nil {
			return fmt.Errorf("%s.labels is left from another run: move it, or write to another file", r.Out)
		}
		r.Seed = cmp.Or(r.Seed, rand.Uint64())
		r.state = checkpoint{Recipe: recipe, Seed: r.Seed}
		if r.model, err = r.startingModel(r.Seed); err != nil {
			return err
		}
		return saveCheckpoint(path, r.state, r.model)
	case err != nil:
		return err
	case r.state.Recipe != recipe || r.Seed != 0 && r.Seed != r.state.Seed:
		return fmt.Errorf("%s is from a run with other settings: repeat those, or write to another file", path)
	}
	r.Seed = r.state.Seed
	r.model.wakeIdleLanes(rand.New(rand.NewPCG(r.Seed, streamStart)))
	return r.spare(r.From)
}

// reloadLabels reads the games that the checkpoint knows of, and drops any later ones.
func (r *run) reloadLabels() error {
	if r.state.LabelBytes > 0 {
		if err := readLabels(io.LimitReader(r.labels, r.state.LabelBytes), r.Rules, r.samples.add); err != nil {
			return err
		}
		if r.samples.games != int(r.state.Games) {
			return errCutOff
		}
	}
	if err := r.labels.Truncate(r.state.LabelBytes); err != nil || r.state.LabelBytes > 0 {
		return err
	}
	return r.writeLabels(labelsHeader(r.Rules))
}

func (r *run) writeLabels(data []byte) error {
	n, err := r.labels.WriteAt(data, r.state.LabelBytes)
	r.state.LabelBytes += int64(n)
	return err
}

func (r *run) save() error {
	if err := r.labels.Sync(); err != nil {
		return err
	}
	return saveCheckpoint(r.Out+".checkpoint", r.state, r.model)
}

// round plays some games with the net as it is, while the net learns from the
// games before them. Early rounds are short, since the net then changes fast.
func (r *run) round(ctx context.Context) error {
	net, err := r.model.Quantise()
	if err != nil {
		return err
	}
	played := int(r.state.Games)
	r.report(played, r.games, r.samples, net)
	numbers := make([]int, min(100+played/8, 5000, r.games-played))
	for i := range numbers {
		numbers[i] = played + i
	}
	var learner sync.WaitGroup
	if r.Threads > 1 {
		learner.Go(r.learn)
	} else {
		r.learn()
	}
	games, err := r.playGames(ctx, net, numbers, r.Threads)
	learner.Wait()
	if err != nil {
		return err
	}
	for _, g := range games {
		if err := r.samples.add(g); err != nil {
			return err
		}
	}
	r.state.Games += int64(len(games))
	return r.writeLabels(appendGames(nil, games))
}

// learn catches up with the samples made so far, drawing from their newer
// half: the older labels come from a weaker net.
func (r *run) learn() {
	made := r.samples.training.added
	random := rand.New(rand.NewPCG(r.Seed, streamFit+uint64(r.state.Games)))
	window := (made + 1) / 2
	if r.From != "" {
		window = made // even the first labels came from a good net
	}
	r.model.fit(reuse*made-int(r.state.Fitted), &r.samples.training, window,
		r.rateAt(float64(r.state.Games)/float64(r.games)), random)
	r.model.limitRows()
	r.state.Fitted = int64(reuse * made)
}
