package batch

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"outflank/engine"
	"outflank/eval"
)

// echo is a loop that answers each number with itself.
type echo struct {
	Loop[int, int]
	mu               sync.Mutex
	opened           []engine.Options
	emitted, flushed []int
}

func newEcho(opts engine.Options) *echo {
	e := &echo{}
	e.Loop = Loop[int, int]{
		Options: opts,
		NewEngine: func(opts engine.Options) *engine.Engine {
			e.mu.Lock()
			defer e.mu.Unlock()
			e.opened = append(e.opened, opts)
			return engine.New(opts, eval.Embedded)
		},
		Large: func(int) bool { return false },
		Work:  func(_ context.Context, _ *engine.Engine, job int) int { return job },
		Emit: func(answer int) error {
			e.emitted = append(e.emitted, answer)
			return nil
		},
		Flush: func() error {
			e.mu.Lock()
			defer e.mu.Unlock()
			e.flushed = e.emitted
			return nil
		},
	}
	return e
}

func (e *echo) wantFlushed(t *testing.T, want ...int) {
	t.Helper()
	synctest.Wait()
	e.mu.Lock()
	defer e.mu.Unlock()
	if !slices.Equal(e.flushed, want) {
		t.Errorf("flushed %v, want %v", e.flushed, want)
	}
}

func endless(yield func(int) bool) {
	for i := 0; yield(i); i++ { //nolint:revive // the condition does the work
	}
}

func TestAnswersKeepTheirOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEcho(engine.Options{Threads: rapid.IntRange(1, 5).Draw(t, "threads"), HashMB: 3})
		jobs := slices.Repeat(rapid.SliceOf(rapid.IntRange(0, 5)).Draw(t, "jobs"), rapid.IntRange(1, 200).Draw(t, "copies"))
		e.Large = func(job int) bool { return job > 3 }
		e.Work = func(_ context.Context, _ *engine.Engine, job int) int {
			for range job {
				runtime.Gosched()
			}
			return job
		}
		if err := e.Run(context.Background(), slices.Values(jobs)); err != nil || !slices.Equal(e.flushed, jobs) {
			t.Fatalf("got %v, %v", e.flushed, err)
		}
	})
}

func TestSharing(t *testing.T) {
	all := engine.Options{Threads: 4, HashMB: 10}
	each := engine.Options{Threads: 1, HashMB: 2}
	for name, test := range map[string]struct {
		jobs  int
		large bool
		want  []engine.Options
	}{
		"one small": {1, false, []engine.Options{each}},
		"few large": {5, true, []engine.Options{all}},
		// Apart while many wait, and together for the last ones.
		"many large": {100, true, []engine.Options{each, each, each, each, all}},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				e := newEcho(all)
				e.Large = func(int) bool { return test.large }
				e.Work = func(context.Context, *engine.Engine, int) int { time.Sleep(time.Second); return 0 }
				if err := e.Run(t.Context(), slices.Values(make([]int, test.jobs))); err != nil {
					t.Fatal(err)
				}
				// The first job may start before the others are read.
				if got := e.opened[max(len(e.opened)-len(test.want), 0):]; !slices.Equal(got, test.want) {
					t.Errorf("engines %v, want %v", e.opened, test.want)
				}
			})
		})
	}
}

func TestAnswersDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		e := newEcho(engine.Options{Threads: 2})
		e.Work = func(_ context.Context, _ *engine.Engine, job int) int {
			time.Sleep(time.Duration(job) * time.Second)
			return job
		}
		err := e.Run(t.Context(), func(yield func(int) bool) {
			yield(0)
			e.wantFlushed(t, 0) // not for more input
			yield(1)
			yield(60)
			time.Sleep(time.Second + flushDelay)
			e.wantFlushed(t, 0, 1) // nor for a later job
		})
		if err != nil {
			t.Fatal(err)
		}
		e.wantFlushed(t, 0, 1, 60)
	})
}

func TestReadsABoundedNumberAhead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		e := newEcho(engine.Options{Threads: 2})
		var worked atomic.Int32
		e.Work = func(ctx context.Context, _ *engine.Engine, job int) int {
			if worked.Add(1); job == 1 {
				<-ctx.Done()
			}
			return job
		}
		if err := e.Run(ctx, endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		if n := worked.Load(); n < windowPerThread || n > 2*windowPerThread+1 {
			t.Errorf("worked on %d jobs", n)
		}
		e.wantFlushed(t, 0) // the job that was cut short is no answer
	})
}

func TestFailedOutputEndsTheBatch(t *testing.T) {
	full := errors.New("disk full")
	e := newEcho(engine.Options{Threads: 2})
	e.Flush = func() error { return full }
	if err := e.Run(t.Context(), endless); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}
