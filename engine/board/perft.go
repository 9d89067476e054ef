package board

// Perft counts the leaves of the game tree depth plies below p. A pass uses a
// ply, and a finished game is one leaf.
func Perft(p Position, depth int) uint64 { return p.Size().perft(p.board, depth) }

func (s Size) perft(b Board, depth int) (leaves uint64) {
	if depth <= 0 {
		return 1
	}
	moves := s.Moves(b)
	if moves.Empty() {
		if s.Moves(b.Passed()).Empty() {
			return 1
		}
		return s.perft(b.Passed(), depth-1)
	}
	if depth == 1 {
		return uint64(moves.Count())
	}
	for c := range moves.Cells() {
		leaves += s.perft(b.After(c, s.Flips(b, c)), depth-1)
	}
	return leaves
}
