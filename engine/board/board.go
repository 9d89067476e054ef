package board

// Board is a position without colours: the mover's discs and the opponent's.
type Board struct{ Own, Opp Bits }

// Passed returns the board after a pass.
func (b Board) Passed() Board { return Board{b.Opp, b.Own} }

// Discs returns the occupied cells.
func (b Board) Discs() Bits { return b.Own.Or(b.Opp) }

// After returns the board once the mover has taken c and turned flips.
func (b Board) After(c Cell, flips Bits) Board {
	return Board{b.Opp.AndNot(flips), b.Own.Or(flips).Or(Bit(c))}
}

// Moves returns the mover's legal moves.
func (s Size) Moves(b Board) Bits {
	if s == Size8 {
		return Bits{Lo: Moves8(b.Own.Lo, b.Opp.Lo)}
	}
	return moves10(b)
}

// Flips returns the discs that a move on the empty cell c turns: none if the
// move is illegal.
func (s Size) Flips(b Board, c Cell) Bits {
	if s == Size8 {
		return Bits{Lo: Flips8(b.Own.Lo, b.Opp.Lo, c)}
	}
	return flips10(b, c)
}

// BothMoves returns the mover's legal moves, and those that the opponent would have.
func (s Size) BothMoves(b Board) (own, opp Bits) {
	if s == Size8 && kernels >= AVX2 {
		own.Lo, opp.Lo = bothMovesAVX2(b.Own.Lo, b.Opp.Lo)
		return own, opp
	}
	return s.Moves(b), s.Moves(b.Passed())
}

// Fits reports whether b is a board of this size, with one disc at most on a cell.
func (s Size) Fits(b Board) bool {
	all := Bits{Lo: all10.Lo}
	if s == Size10 {
		all = all10
	}
	return b.Own.And(b.Opp).Empty() && b.Discs().AndNot(all).Empty()
}
