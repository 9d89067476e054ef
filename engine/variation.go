package engine

import "outflank/engine/board"

// variation returns the line of play that starts with a move, as far as next
// can tell the best move of each node on it.
func (r *root) variation(move rootMove, next func(n *node, score Score) board.Cell) []board.Square {
	w := r.workers[0]
	size := w.rules.Size
	line := append(make([]board.Square, 0, 8), size.Square(move.cell))
	for n, score := &move.child, -move.score; ; score = -score {
		if n.moves.Empty() {
			if *n = *w.passed(n); n.moves.Empty() {
				return line
			}
			line = append(line, board.Pass)
			continue
		}
		cell := next(n, score)
		if !n.moves.Has(cell) {
			return line
		}
		line, *n = append(line, size.Square(cell)), w.newNode(n.After(cell, size.Flips(n.Board, cell)))
	}
}

// rememberedLine follows the table for at most depth discs.
func (r *root) rememberedLine(move rootMove, depth int) []board.Square {
	w, last := r.workers[0], move.child.empties+1-depth
	defer func(searched uint64) { w.nodes = searched }(w.nodes) // or reports would change the search
	return r.variation(move, func(n *node, _ Score) board.Cell {
		switch n.empties {
		case last:
			return noCell
		case last + 1:
			return w.searchLastPly(n, infinity).cell // which the table does not keep
		}
		return r.rememberedMove(n)
	})
}

func (r *root) rememberedMove(n *node) board.Cell {
	t := r.workers[0].table
	return t.probe(t.bucket(n.Board), n.Board).cell()
}

// provenLine plays out a move whose exact score is known, proving at each step
// that the score is kept. The table makes nearly all of that free.
func (r *root) provenLine(move rootMove) []board.Square {
	for _, w := range r.workers {
		w.limit.nodes = 0 // the limit was for finding the score
	}
	w := r.workers[0]
	return r.variation(move, func(n *node, score Score) board.Cell {
		var room [board.MaxMoves]board.Key
		keys := append(room[:0], w.expand(n)...)
		promote(keys, r.rememberedMove(n))
		for pivot := score - Disc; len(keys) > 1 && pivot > -w.maxScore(); keys = keys[1:] {
			key := takeNext(keys)
			if -r.run(job{*w.child(n.empties, key), exact, -pivot - 1, -pivot}) > pivot {
				return key.Cell()
			}
			if r.ended {
				return noCell
			}
		}
		return keys[0].Cell()
	})
}
