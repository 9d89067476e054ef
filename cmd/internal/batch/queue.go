package batch

import (
	"context"
	"iter"
	"sync"
	"time"
)

const (
	// manyPerThread waiting jobs are enough to keep the cores busy with one
	// each, although their times differ widely.
	manyPerThread = 4
	// windowPerThread jobs are held between reading and Emit: enough for the
	// other cores to go on while one slow job holds up the output.
	windowPerThread = 512
	maxWindow       = 1 << 15
	// flushDelay saves quick jobs a system call each.
	flushDelay = 5 * time.Millisecond
)

type slot[Job, Answer any] struct {
	job      Job
	answer   Answer
	answered bool
}

// queue is the window of jobs that are read but not yet emitted. Whoever
// answers the oldest one emits it, so no goroutine is woken for a quick job.
type queue[Job, Answer any] struct {
	loop   Loop[Job, Answer]
	ctx    context.Context
	cancel context.CancelCauseFunc

	mu                     sync.Mutex
	hasJob, hasRoom        sync.Cond
	ring                   []slot[Job, Answer]
	emitted, started, read int // counts of jobs, in rising order
	ended                  bool
	together               bool        // all threads work on one job
	flushTimer             *time.Timer // set while an answer awaits Flush
}

func newQueue[Job, Answer any](ctx context.Context, cancel context.CancelCauseFunc, l Loop[Job, Answer]) *queue[Job, Answer] {
	window := min(windowPerThread*max(l.Options.Threads, 1), maxWindow)
	q := &queue[Job, Answer]{loop: l, ctx: ctx, cancel: cancel, ring: make([]slot[Job, Answer], window)}
	q.hasJob.L, q.hasRoom.L = &q.mu, &q.mu
	context.AfterFunc(ctx, q.end)
	return q
}

func (q *queue[Job, Answer]) slot(number int) *slot[Job, Answer] { return &q.ring[number%len(q.ring)] }

// end takes no more jobs, and wakes all who wait.
func (q *queue[Job, Answer]) end() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ended = true
	q.hasJob.Broadcast()
	q.hasRoom.Broadcast()
}

func (q *queue[Job, Answer]) finished() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.ctx.Err() != nil || q.ended && q.started == q.read
}

func (q *queue[Job, Answer]) fill(jobs iter.Seq[Job]) {
	jobs(q.add)
	q.end()
}

func (q *queue[Job, Answer]) add(job Job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.ended && q.read-q.emitted == len(q.ring) {
		q.hasRoom.Wait()
	}
	if q.ended {
		return false
	}
	q.slot(q.read).job = job
	q.read++
	q.hasJob.Signal()
	return true
}

// take waits for the next job. It gives none if there are no more, or if the
// engines are to change from or to working together.
func (q *queue[Job, Answer]) take(together bool) (number int, job Job, ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.ended && q.together == together && q.started == q.read {
		q.hasJob.Wait()
	}
	if q.ctx.Err() != nil || q.together != together || q.started == q.read {
		return 0, job, false
	}
	job = q.slot(q.started).job
	// A small job changes nothing while few are waiting, since new engines cost more than it does.
	if threads := q.loop.Options.Threads; threads > 1 {
		q.together = q.read-q.started < manyPerThread*threads && (together || q.loop.Large(job))
	}
	if q.together != together {
		q.hasJob.Broadcast()
		return 0, job, false
	}
	q.started++
	return q.started - 1, job, true
}

// deliver stores an answer, and emits those whose turn has come.
func (q *queue[Job, Answer]) deliver(number int, answer Answer) {
	q.mu.Lock()
	defer q.mu.Unlock()
	*q.slot(number) = slot[Job, Answer]{answer: answer, answered: true}
	for next := q.slot(q.emitted); next.answered && q.ctx.Err() == nil; next = q.slot(q.emitted) {
		q.check(q.loop.Emit(next.answer))
		*next = slot[Job, Answer]{}
		q.emitted++
		if q.flushTimer == nil {
			q.flushTimer = time.AfterFunc(flushDelay, q.flushNow)
		}
	}
	if q.read-q.emitted <= len(q.ring)/2 {
		q.hasRoom.Signal()
	}
	if q.emitted == q.read {
		q.flush()
	}
}

func (q *queue[Job, Answer]) flushNow() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.flush()
}

func (q *queue[Job, Answer]) flush() {
	if q.flushTimer != nil {
		q.flushTimer.Stop()
		q.flushTimer = nil
		q.check(q.loop.Flush())
	}
}

func (q *queue[Job, Answer]) check(err error) {
	if err != nil {
		q.cancel(err)
	}
}
