package driver

import (
	"cmp"
	"math/rand/v2"

	"outflank/book"
	"outflank/engine"
	"outflank/eval"
)

// player is the engine and the book, kept in step with the options.
type player struct {
	opts    Options
	weights eval.Source
	engine  *engine.Engine
	book    *book.Book
	rng     *rand.Rand
}

// configure remakes only what the change touches. After an error nothing has changed.
func (p *player) configure(opts Options) (err error) {
	first := p.engine == nil
	weights, newWeights := p.weights, first || opts.WeightsFile != p.opts.WeightsFile
	if newWeights {
		if weights, err = eval.Open(opts.WeightsFile); err != nil {
			return err
		}
	}
	if first || opts.BookFile != p.opts.BookFile {
		opened, err := book.Open(opts.BookFile)
		if err != nil {
			return err
		}
		p.closeBook()
		p.book = opened
	}
	if newWeights || opts.engine() != p.opts.engine() {
		p.closeEngine()
		p.engine = engine.New(opts.engine(), weights)
	}
	if first || opts.Seed != p.opts.Seed {
		p.rng = rand.New(rand.NewPCG(cmp.Or(opts.Seed, rand.Uint64()), 0))
	}
	p.opts, p.weights = opts, weights
	return nil
}

func (o Options) engine() engine.Options {
	return engine.Options{Threads: o.Threads, HashMB: o.HashMB, Seed: o.Seed}
}

func (p *player) closeBook() {
	if p.book != nil {
		_ = p.book.Close() // only read
	}
}

func (p *player) closeEngine() {
	if p.engine != nil {
		p.engine.Close()
	}
}
