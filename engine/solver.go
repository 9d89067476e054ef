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
	for keys := w.expand(n); len(keys) > 0 && best < pivot; keys = keys[1:] {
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

	keys, best, bestCell := w.expand(n), -infinity, noCell
	if d != exact || n.empties > smallEmpties+1 {
		keys, best, bestCell = w.dropKnown(n.empties, keys, d, pivot)
	}
	unordered := 0 // where the moves that need ordering start: after the table's
	if promote(keys, known.cell()) {
		unordered = 1
	}
	for i := 0; i < len(keys) && best < pivot; i++ {
		if i == unordered && (d != exact || i < len(keys)-1) {
			kept, score, cell := w.weighMoves(n.empties, keys[i:], d, pivot)
			if keys = keys[:i+len(kept)]; score > best {
				best, bestCell = score, cell
			}
			if len(kept) == 0 {
				break
			}
		}
		key := takeNext(keys[i:])
		if i > 0 && n.empties > sharedEmpties && w.crew != nil {
			key = w.takeUnclaimed(n.empties, keys[i:], d)
		}
		score := -w.solve(w.child(n.empties, key), d, -pivot)
		if w.halted {
			return 0
		}
		if score > best {
			best, bestCell = score, key.Cell()
		}
	}
	w.table.store(in, n.Board, d, pivot, pivot, best, bestCell)
	return best
}

// dropKnown looks each child up in the table. It returns the moves that are
// still open, and the best of the others: if that passes the pivot, none is open.
func (w *worker) dropKnown(empties int, keys []board.Key, d draft, pivot Score) (open []board.Key, best Score, bestCell board.Cell) {
	buckets := w.frames[empties].buckets[:len(keys)]
	for i, key := range keys {
		buckets[i] = w.table.bucket(w.child(empties, key).Board)
		prefetch(buckets[i])
	}
	open, best, bestCell = keys[:0], -infinity, noCell
	for i, key := range keys {
		score, ok := w.table.probe(buckets[i], w.child(empties, key).Board).settles(d, -pivot, -pivot)
		switch {
		case !ok:
			open = append(open, key)
		case -score > pivot:
			return nil, -score, key.Cell()
		default:
			best = max(best, -score)
		}
	}
	return open, best, bestCell
}

// weighMoves ranks moves by the evaluator. In a selective pass it also settles
// those whose value lies far from the pivot, and returns as dropKnown does.
func (w *worker) weighMoves(empties int, keys []board.Key, d draft, pivot Score) (open []board.Key, best Score, bestCell board.Cell) {
	margin, least := d.margin(empties), costDeferred
	open, best, bestCell = keys[:0], -infinity, noCell
	for i, key := range keys {
		if d != exact {
			key = takeNext(keys[i:]) // the likeliest to end the loop
		}
		child := w.child(empties, key)
		lead := -w.static(child) - pivot
		switch cost := w.solvingCost(child, lead); {
		case lead < -margin:
			best = max(best, nearestEven(pivot-Disc+(lead+margin)/2))
		case lead <= margin:
			open = append(open, key.WithCost(cost))
		case cost < least:
			least, best, bestCell = cost, nearestEven(pivot+Disc+(lead-margin)/2), key.Cell()
		}
		// Any move that is enough will do, unless the exact search is going to follow it.
		if best > pivot && empties <= smallEmpties {
			break
		}
	}
	if best > pivot {
		open = nil
	}
	return open, best, bestCell
}

// margin returns how far from the pivot a static value must lie to be trusted
// in a pass. At 14 empties it is the pass's number, in discs.
func (d draft) margin(empties int) Score {
	if d == exact {
		return 2 * infinity
	}
	return Score(d-firstPass)*Disc + Score(empties-14)*Disc/4
}
