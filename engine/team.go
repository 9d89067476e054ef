package engine

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// team hands the jobs of one search to the other workers' goroutines. Between
// jobs they spin: most jobs are over sooner than a sleeping thread wakes.
type team struct {
	current job
	// issued counts the jobs, and is negative once there will be no more.
	issued  atomic.Int64
	busy    atomic.Int64
	helpers sync.WaitGroup

	score    Score
	finished bool
}

// do runs a job on all workers, and returns the result of the first to finish,
// unless the search was ended before any did.
func (t *team) do(workers []*worker, j job) (score Score, finished bool) {
	t.current, t.finished = j, false
	t.busy.Store(int64(len(workers)))
	if t.issued.Add(1) == 1 {
		for _, w := range workers[1:] {
			t.helpers.Go(func() { t.help(w) })
		}
	}
	for t.work(workers[0]); t.busy.Load() > 0; {
		runtime.Gosched()
	}
	workers[0].crew.done.Store(false)
	return t.score, t.finished
}

func (t *team) help(w *worker) {
	for done := int64(0); ; {
		switch issued := t.issued.Load(); {
		case issued < 0:
			return
		case issued == done:
			runtime.Gosched()
		default:
			t.work(w)
			done++
		}
	}
}

func (t *team) work(w *worker) {
	if score := w.do(t.current); !w.halted && w.crew.done.CompareAndSwap(false, true) {
		t.score, t.finished = score, true
	}
	w.crew.done.Store(true)
	w.halted = false
	t.busy.Add(-1)
}

// dismiss ends the goroutines, and leaves t ready for another search.
func (t *team) dismiss() {
	t.issued.Store(-1)
	t.helpers.Wait()
	t.issued.Store(0)
}
