package driver

import (
	"context"
	"slices"
	"sync"
)

// MaxQueued is how many bytes of commands may wait their turn. Past it, no more
// are read until there is room, and a search without limits ends to make some.
const MaxQueued = 64 << 20

// entryBytes is about what a waiting command takes beside its text.
const entryBytes = 128

// Arrival is what a line does as soon as it is read, ahead of its turn. The
// zero value is nothing.
type Arrival struct {
	// Stop ends every search asked for before the line.
	Stop bool
	// Last makes the line the last one that is read.
	Last bool
	// BusyReply, if not empty, answers the line in place of its turn when a
	// search is running ahead of it.
	BusyReply string
}

// command is a step that waits its turn.
type command struct {
	Arrival
	run    func(context.Context)
	isLine bool
	bytes  int

	ctx      context.Context // ended by the first Stop that follows
	answered bool            // by its BusyReply
}

// queue hands commands from the goroutine that reads them to the one that runs them.
type queue struct {
	session context.Context

	mu        sync.Mutex
	changed   sync.Cond
	waiting   []*command
	impatient []*command // those of waiting that have a BusyReply to give
	bytes     int
	closed    bool
	searching bool
	watcher   func() // if not nil, called with mu held when a command or the end comes

	sinceStop context.Context
	stop      context.CancelFunc
}

func newQueue(session context.Context) *queue {
	q := &queue{session: session}
	q.changed.L = &q.mu
	q.sinceStop, q.stop = context.WithCancel(session)
	context.AfterFunc(session, q.close)
	return q
}

// push adds a command, unless its BusyReply is due now. It returns once there
// is room for another.
func (q *queue) push(c *command) (busy bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if c.BusyReply != "" {
		if q.searching {
			return true
		}
		q.impatient = append(q.impatient, c)
	}
	if c.Stop {
		q.stop()
		q.sinceStop, q.stop = context.WithCancel(q.session)
	}
	c.ctx = q.sinceStop
	c.bytes += entryBytes
	q.waiting, q.bytes = append(q.waiting, c), q.bytes+c.bytes
	q.notify()
	for q.full() && !q.closed {
		q.changed.Wait()
	}
	return false
}

// close says that no more commands will come.
func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.closed = true
	q.notify()
}

func (q *queue) notify() {
	if q.watcher != nil {
		q.watcher()
	}
	q.changed.Broadcast()
}

// next waits for the next command. It returns nil when there are no more.
func (q *queue) next() *command {
	q.mu.Lock()
	defer q.mu.Unlock()
	for {
		for q.idle() {
			q.changed.Wait()
		}
		if len(q.waiting) == 0 || q.session.Err() != nil {
			return nil
		}
		c := q.waiting[0]
		q.waiting[0] = nil
		q.waiting, q.bytes = q.waiting[1:], q.bytes-c.bytes
		if len(q.impatient) > 0 && q.impatient[0] == c {
			q.impatient = q.impatient[1:]
		}
		q.changed.Broadcast()
		if !c.answered {
			return c
		}
	}
}

// pending reports whether a line is waiting.
func (q *queue) pending() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.ContainsFunc(q.waiting, func(c *command) bool { return c.isLine })
}

// beginSearch returns the busy replies that are now due.
func (q *queue) beginSearch() (replies []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, c := range q.impatient {
		c.answered, replies = true, append(replies, c.BusyReply)
	}
	q.searching, q.impatient = true, nil
	return replies
}

func (q *queue) endSearch() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.searching = false
}

// while returns a context that lasts as long as a condition on the queue holds.
// There is one such context at a time.
func (q *queue) while(ctx context.Context, holds func() bool) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.watcher = func() {
		if !holds() {
			cancel()
		}
	}
	q.watcher()
	return ctx, cancel
}

// The conditions are read with mu held.

func (q *queue) idle() bool      { return len(q.waiting) == 0 && !q.closed }
func (q *queue) full() bool      { return q.bytes > MaxQueued }
func (q *queue) listening() bool { return !q.closed && !q.full() }
