package engine

import (
	"slices"
	"time"

	"outflank/engine/board"
)

// deepening is one request being answered, an iteration at a time.
type deepening struct {
	root
	request Request
	empties int
	started time.Time
	budget  budget
	report  func(Result)

	// What the last whole iteration found.
	draft  draft
	scored []rootMove
}

func (s *deepening) run() Result {
	var room [128]draft
	for _, d := range s.schedule(room[:0]) {
		before := s.moves[0]
		s.iterate(d)
		if s.ended {
			s.adoptBetterMove()
			break
		}
		s.draft, s.scored = d, append(s.scored[:0], s.moves[:s.top]...)
		if d == exact {
			return s.publish(s.result())
		}
		if s.report != nil {
			s.report(s.result())
		}
		if !s.budget.allowsMore(s.progress(before), time.Since(s.started)) {
			break
		}
	}
	return s.result()
}

func (s *deepening) publish(r Result) Result {
	if s.report != nil {
		s.report(r)
	}
	return r
}

func (s *deepening) progress(before rootMove) progress {
	return progress{
		draft:   s.draft,
		forced:  len(s.moves) == 1,
		changed: before.cell != s.moves[0].cell,
		drop:    before.score - s.moves[0].score,
	}
}

// adoptBetterMove keeps a move that beat the last best in an unfinished iteration.
func (s *deepening) adoptBetterMove() {
	if s.top == 1 && s.moves[0].cell != s.scored[0].cell {
		s.scored[0] = s.moves[0]
	}
}

func (s *deepening) result() Result {
	r := Result{Lines: make([]Line, len(s.scored)), Depth: s.empties}
	proof := Probable
	switch {
	case s.draft < firstPass:
		proof, r.Depth = Estimate, int(s.draft)
	case s.draft < exact:
		r.Confidence = s.draft.confidence()
	case s.request.Goal == WinDrawLoss:
		proof, r.Confidence = Outcome, 100
	default:
		proof, r.Confidence = Exact, 100
	}
	for i, move := range s.scored {
		line := Line{Move: s.request.Position.Size().Square(move.cell), Score: move.score, Proof: proof}
		if proof == Exact {
			line.PV = s.provenLine(move)
		} else {
			line.PV = s.rememberedLine(move, r.Depth)
		}
		r.Lines[i] = line
	}
	r.Nodes, r.Elapsed = s.nodes(), time.Since(s.started)
	return r
}

// addMoves fills the root with the moves to search, the likeliest first.
func (s *deepening) addMoves() {
	w := s.workers[0]
	n := w.newNode(s.request.Position.Board())
	keys := w.expand(&n)
	slices.Sort(keys)
	for _, key := range keys {
		if only := s.request.Only; len(only) == 0 || slices.Contains(only, w.rules.Size.Square(key.Cell())) {
			s.moves = append(s.moves, rootMove{cell: key.Cell(), child: *w.child(n.empties, key)})
		}
	}
}

// afterPass turns the result for the opponent into that for a side that must pass.
func afterPass(r Result) Result {
	best := r.Best()
	r.Lines = []Line{{board.Pass, -best.Score, best.Proof, append([]board.Square{board.Pass}, best.PV...)}}
	return r
}
