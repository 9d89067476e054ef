package engine

import (
	"sync/atomic"

	"outflank/engine/board"
)

// crew is what the threads of one engine share beside the table.
//
// All threads search the same tree with the same code. A thread marks each
// large node that it is in, and the others put a marked move off until they
// have nothing else to do there; a node's first move is never put off. Whoever
// finishes a node takes its mark away. That calls back those still inside it,
// who then find the result in the table.
type crew struct {
	marks [1 << markBits]atomic.Uint64
	_     [64]byte
	// done is set when any thread has finished the job.
	done atomic.Bool
}

const markBits = 14

// watch is a mark that a worker is under.
type watch struct {
	mark *atomic.Uint64
	name uint64
}

func (c *crew) watchFor(n *node, d draft) watch {
	name := (hash(n.Board) + uint64(d)*0x9E3779B97F4A7C15) | 1
	return watch{&c.marks[name>>(64-markBits)], name}
}

func (x watch) marked() bool { return x.mark.Load() == x.name }

// together visits a node under its mark.
func (w *worker) together(n *node, d draft, visit func() Score) Score {
	x := w.crew.watchFor(n, d)
	for {
		owner := x.mark.Load() == 0 && x.mark.CompareAndSwap(0, x.name)
		if !owner && !x.marked() {
			return visit() // another node has the slot
		}
		level := len(w.watches)
		w.watches = append(w.watches, x)
		score := visit()
		w.watches = w.watches[:level]
		if w.halted && w.resumeAt == level {
			w.halted = false
			continue
		}
		if owner || !w.halted {
			x.mark.CompareAndSwap(x.name, 0)
		}
		return score
	}
}

// takeUnclaimed is takeNext, but prefers a move that no other thread is in.
// keys[0] is the cheapest already, and d is the children's draft.
func (w *worker) takeUnclaimed(empties int, keys []board.Key, d draft) board.Key {
	for keys[0].Cost() < costDeferred && w.crew.watchFor(w.child(empties, keys[0]), d).marked() {
		keys[0] = keys[0].WithCost(keys[0].Cost() + costDeferred)
		takeNext(keys)
	}
	return keys[0]
}
