package engine

import (
	"runtime"
	"time"
)

const (
	// pollNodes is how often a worker asks whether to go on: every few microseconds.
	pollNodes = 512
	// yieldPolls is how often it lets other goroutines run, such as the one
	// that reads "stop" while every CPU is searching.
	yieldPolls = 128
)

// limit ends a whole search.
type limit struct {
	cancelled <-chan struct{}
	deadline  time.Time // zero for none
	nodes     uint64    // for each worker; 0 for none
}

func (l *limit) reached(nodes uint64) bool {
	select {
	case <-l.cancelled:
		return true
	default:
		return l.nodes > 0 && nodes >= l.nodes || !l.deadline.IsZero() && time.Until(l.deadline) <= 0
	}
}

// control is how a worker learns that its work is no longer wanted.
type control struct {
	limit   limit
	crew    *crew // nil with one thread
	watches []watch
	polls   int
	// While halted, the search unwinds: to watches[resumeAt], or wholly if that is negative.
	halted   bool
	resumeAt int
}

// enter counts a node, and reports whether the worker has to leave it at once.
func (w *worker) enter() (halted bool) {
	if w.nodes++; w.nodes >= w.nextPoll {
		w.poll()
	}
	return w.halted
}

func (w *worker) poll() {
	w.nextPoll = w.nodes + min(8+w.nodes/16, pollNodes) // early nodes may each wait for a page of the table
	if w.polls++; w.polls%yieldPolls == 0 {
		runtime.Gosched()
	}
	if w.limit.reached(w.nodes) || w.crew != nil && w.crew.done.Load() {
		w.halted, w.resumeAt = true, -1
	}
	for level := 0; level < len(w.watches) && !w.halted; level++ {
		w.halted, w.resumeAt = !w.watches[level].marked(), level
	}
}
