package engine

const (
	// evaluatedOrderDepth is the least depth at which the evaluator orders moves.
	evaluatedOrderDepth = 3
	// sharedDepth is the least depth at which threads divide a node's moves.
	sharedDepth = 5
)

// search is the midgame search: fail-soft negamax to a depth under n's
// empties. Once w.halted, its result means nothing.
func (w *worker) search(n *node, depth int, alpha, beta Score) Score {
	switch {
	case depth == 0:
		return w.static(n)
	case n.moves.Empty():
		passed := w.passed(n)
		if passed.moves.Empty() {
			return w.finalScore(n)
		}
		return -w.search(passed, depth, -beta, -alpha)
	case depth == 1:
		if w.prunes(alpha, beta) {
			if score, ok := w.probCut(n, depth, beta); ok {
				return score
			}
		}
		return w.searchLastPly(n, beta).score
	case depth >= sharedDepth && w.crew != nil:
		return w.together(n, draft(depth), func() Score { return w.searchNode(n, depth, alpha, beta) })
	}
	return w.searchNode(n, depth, alpha, beta)
}

func (w *worker) searchLastPly(n *node, beta Score) choice {
	w.nodes++
	best := noChoice()
	for keys := w.expand(n); len(keys) > 0 && best.score < beta; keys = keys[1:] {
		key := takeNext(keys)
		best.consider(-w.static(w.child(n.empties, key)), key)
	}
	return best
}

func (w *worker) searchNode(n *node, depth int, alpha, beta Score) Score {
	in := w.table.bucket(n.Board)
	prefetch(in)
	if w.enter() {
		return 0
	}
	known := w.table.probe(in, n.Board)
	if score, ok := known.settles(draft(depth), alpha, beta); ok {
		return score
	}
	selective := w.prunes(alpha, beta)
	if selective {
		if score, ok := w.probCut(n, depth, beta); ok {
			return score
		}
	}

	keys := w.expand(n)
	unordered := 0 // where the moves that need ordering start: after the table's
	if promote(keys, known.cell()) {
		unordered = 1
	}
	best := noChoice()
	for i := 0; i < len(keys) && best.score < beta; i++ {
		if i == unordered && depth >= evaluatedOrderDepth && i < len(keys)-1 {
			w.orderByValue(n.empties, keys[i:], depth, alpha)
		}
		key := takeNext(keys[i:])
		if i > 0 && depth > sharedDepth && w.crew != nil {
			key = w.takeUnclaimed(n.empties, keys[i:], draft(depth-1))
		}
		child, floor := w.child(n.empties, key), max(alpha, best.score)
		var score Score
		switch {
		case i == 0:
			score = -w.search(child, depth-1, -beta, -floor)
		case selective:
			score = w.searchLaterMove(child, depth-1, w.pruner.reduction(depth, i), floor, beta)
		default:
			score = w.searchLaterMove(child, depth-1, 0, floor, beta)
		}
		if w.halted {
			return 0
		}
		best.consider(score, key)
	}
	w.table.store(in, n.Board, draft(depth), alpha, beta, best.score, best.cell)
	return best.score
}

// searchLaterMove returns the score of a move that is expected to fail low. It
// looks more closely each time the move does not.
func (w *worker) searchLaterMove(child *node, depth, reduction int, alpha, beta Score) Score {
	score := -w.search(child, depth-reduction, -alpha-1, -alpha)
	if score > alpha && reduction > 0 {
		score = -w.search(child, depth, -alpha-1, -alpha)
	}
	if score > alpha && score < beta {
		score = -w.search(child, depth, -beta, -alpha)
	}
	return score
}
