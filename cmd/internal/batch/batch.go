// Package batch answers a stream of problems on all cores, in input order.
//
// While many problems are waiting, each core has an engine of its own, which
// wastes no work. When few are, a large problem gets one engine with all the
// threads. Either way the engines together keep within the hash size.
package batch

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"outflank/engine"
)

// Loop describes a batch of jobs.
type Loop[Job, Answer any] struct {
	// Options hold the threads and the hash size of all engines together.
	Options   engine.Options
	NewEngine func(engine.Options) *engine.Engine
	// Large reports whether a job is worth several threads.
	Large func(Job) bool
	// Work answers a job, with an engine that remembers no earlier one.
	Work func(context.Context, *engine.Engine, Job) Answer
	// Emit takes the answers in input order. Flush is called as soon as every
	// job read so far is answered, and otherwise within flushDelay of an Emit.
	// The two are called one at a time, and an error from either ends the batch.
	Emit  func(Answer) error
	Flush func() error
}

// Run works through jobs, reading a bounded number ahead. When ctx ends it
// drops the unfinished ones and returns at once, even if jobs is blocked.
func (l Loop[Job, Answer]) Run(ctx context.Context, jobs iter.Seq[Job]) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	q := newQueue(ctx, cancel, l)
	go q.fill(jobs)
	for together := false; !q.finished(); together = !together {
		var crew sync.WaitGroup
		engines, opts := l.share(together)
		for range engines {
			crew.Go(func() { l.serve(ctx, q, together, opts) })
		}
		crew.Wait()
	}
	q.flushNow()
	return context.Cause(ctx)
}

// share returns how many engines run at once, and the options of each.
func (l Loop[Job, Answer]) share(together bool) (int, engine.Options) {
	opts := l.Options
	if together {
		return 1, opts
	}
	hashMB := cmp.Or(opts.HashMB, engine.DefaultHashMB)
	engines := min(max(opts.Threads, 1), hashMB)
	opts.Threads, opts.HashMB = 1, hashMB/engines
	return engines, opts
}

// serve works with one engine until the jobs end or call for the other kind.
func (l Loop[Job, Answer]) serve(ctx context.Context, q *queue[Job, Answer], together bool, opts engine.Options) {
	var eng *engine.Engine
	for {
		number, job, ok := q.take(together)
		if !ok {
			break
		}
		if eng == nil {
			eng = l.NewEngine(opts)
		}
		eng.Clear()
		q.deliver(number, l.Work(ctx, eng, job))
	}
	if eng != nil {
		eng.Close()
	}
}
