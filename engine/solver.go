package engine

import (
	"outflank/engine/board"
	"outflank/engine/endgame"
)

// The solver's bands, in empties.
const (
	// smallEmpties and fewer go to package endgame: the evaluator and the shared
	// table cost more there than they save.
	smallEmpties = endgame.MaxEmpties
	// A selective pass turns exact at passExactEmpties, where a solve costs no
	// more than the evaluations that would prune it.
	passExactEmpties = 8
	// bareEmpties and fewer on 10x10 are too small to repay the table or the evaluator.
	bareEmpties = 7
	// sharedEmpties is the least at which threads divide a node's moves: some
	// tens of microseconds of work.
	sharedEmpties = 13
)

// solve returns a bound on n's final score that lies on the same side of
// pivot, an odd number of discs, as the score does. It is proven if d is
// exact. Once w.halted, it means nothing.
func (w *worker) solve(n *node, d draft, pivot Score) Score {
	switch {
	case w.endgame != nil && (n.empties <= passExactEmpties || n.empties <= smallEmpties && d == exact):
		score, nodes := w.endgame.Solve(n.Own.Lo, n.Opp.Lo, n.moves.Lo, int(pivot/Disc))
		w.nodes += nodes
		return Score(score) * Disc
	case n.moves.Empty():
		passed := w.passed(n)
		if passed.moves.Empty() {
			return w.finalScore(n)
		}
		return -w.solve(passed, d, -pivot)
	case n.empties <= bareEmpties:
		return w.solveBare(n, pivot)
	case n.empties >= sharedEmpties && w.crew != nil:
		return w.together(n, d, func() Score { return w.solveNode(n, d, pivot) })
	}
	return w.solveNode(n, d, pivot)
}

func (w *worker) solveBare(n *node, pivot Score) Score {
	w.nodes++
	best := -infinity
	for keys := w.expandForProof(n); len(keys) > 0 && best < pivot; keys = keys[1:] {
		best = max(best, -w.solve(w.child(n.empties, takeNext(keys)), exact, -pivot))
	}
	return best
}

func (w *worker) solveNode(n *node, d draft, pivot Score) Score {
	if w.enter() {
		return 0
	}
	in := w.table.bucket(n.Board)
	known := w.table.probe(in, n.Board)
	if score, ok := known.settles(d, pivot, pivot); ok {
		return score
	}
	if w.rules == board.Othello() {
		if ceiling := Score(endgame.Ceiling(n.Own.Lo, n.Opp.Lo, int(pivot/Disc))) * Disc; ceiling < pivot {
			return ceiling
		}
	}

	keys, best := w.expandForProof(n), noChoice()
	if d != exact || n.empties > smallEmpties+1 {
		keys = w.dropKnown(n.empties, keys, d, pivot, &best)
	}
	unordered := 0 // where the moves that need ordering start: after the table's
	if promote(keys, known.cell()) {
		unordered = 1
	}
	for i := 0; i < len(keys) && best.score < pivot; i++ {
		if i == unordered {
			if keys = keys[:i+len(w.weighMoves(n, keys[i:], d, pivot, &best))]; i == len(keys) {
				break
			}
		}
		key := takeNext(keys[i:])
		if i > 0 && n.empties > sharedEmpties && w.crew != nil {
			key = w.takeUnclaimed(n.empties, keys[i:], d)
		}
		if best.consider(-w.solve(w.child(n.empties, key), d, -pivot), key); w.halted {
			return 0
		}
	}
	w.table.store(in, n.Board, d, pivot, pivot, best.score, best.cell)
	return best.score
}

// dropKnown looks each child up in the table, tells best of those that it
// settles, and returns the moves that still have to be searched.
func (w *worker) dropKnown(empties int, keys []board.Key, d draft, pivot Score, best *choice) []board.Key {
	buckets := w.frames[empties].buckets[:len(keys)]
	for i, key := range keys {
		buckets[i] = w.table.bucket(w.child(empties, key).Board)
		prefetch(buckets[i])
	}
	open := keys[:0]
	for i, key := range keys {
		if score, ok := w.table.probe(buckets[i], w.child(empties, key).Board).settles(d, -pivot, -pivot); !ok {
			open = append(open, key)
		} else if best.consider(-score, key); best.score > pivot {
			return nil
		}
	}
	return open
}

// weighMoves ranks moves by the evaluator, and returns those that still have to be searched.
func (w *worker) weighMoves(n *node, keys []board.Key, d draft, pivot Score, best *choice) []board.Key {
	if d != exact {
		keys = w.dropClear(n.empties, keys, d.margin(n.empties), pivot, best)
	}
	// One evaluation spares those of all the moves at a node that is going to fail low.
	const hopeless = 6 * Disc
	if len(keys) > 1 && (d != exact || w.static(n) > pivot-hopeless) {
		w.orderForProof(n, keys, d, pivot)
	}
	return keys
}

// dropClear settles, as dropKnown does, the moves whose static value lies more
// than a margin from the pivot.
func (w *worker) dropClear(empties int, keys []board.Key, margin, pivot Score, best *choice) []board.Key {
	open := keys[:0]
	for i := range keys {
		key := takeNext(keys[i:]) // the likeliest to end the loop
		switch lead := -w.static(w.child(empties, key)) - pivot; {
		case lead > margin:
			// The next pass searches this move, and so checks its value. A proof should choose the easiest for itself.
			if best.consider(nearestEven(pivot+Disc+(lead-margin)/2), key); w.proving {
				best.cell = noCell
			}
			return nil
		case lead < -margin:
			best.consider(nearestEven(pivot-Disc+(lead+margin)/2), key)
		default:
			open = append(open, key)
		}
	}
	return open
}

// margin returns how far from the pivot a static value must lie to be trusted
// in a pass. At 14 empties it is the pass's number, in discs.
func (d draft) margin(empties int) Score {
	return Score(d-firstPass)*Disc + Score(empties-14)*Disc/4
}
