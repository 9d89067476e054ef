package board

import (
	"errors"
	"fmt"
)

// ErrIllegal is wrapped by every error of Position.Play.
var ErrIllegal = errors.New("illegal move")

// Position is a board, the side to move and the rules. It is a small
// comparable value, and no method changes it.
type Position struct {
	board Board
	rules Rules
	side  Color
}

// NewPosition returns the position in which side is to move and owns b.Own.
func NewPosition(rules Rules, b Board, side Color) Position { return Position{b, rules, side} }

// Board returns the discs as the side to move sees them.
func (p Position) Board() Board { return p.board }

// Rules returns the game being played.
func (p Position) Rules() Rules { return p.rules }

// Size returns the board's size.
func (p Position) Size() Size { return p.rules.Size }

// Side returns the side to move, which may have to pass.
func (p Position) Side() Color { return p.side }

// Discs returns the cells that c holds.
func (p Position) Discs(c Color) Bits {
	if c == p.side {
		return p.board.Own
	}
	return p.board.Opp
}

// Count returns how many discs c has.
func (p Position) Count(c Color) int { return p.Discs(c).Count() }

// Empties returns the number of empty squares.
func (p Position) Empties() int { return p.Size().Cells() - p.board.Discs().Count() }

// At returns the content of a square on the board.
func (p Position) At(sq Square) Color {
	switch c := p.Size().Cell(sq); {
	case p.board.Own.Has(c):
		return p.side
	case p.board.Opp.Has(c):
		return p.side.Other()
	}
	return Vacant
}

// With returns the position with the content of a square on the board replaced.
func (p Position) With(sq Square, content Color) Position {
	bit := Bit(p.Size().Cell(sq))
	p.board = Board{p.board.Own.AndNot(bit), p.board.Opp.AndNot(bit)}
	switch content {
	case p.side:
		p.board.Own = p.board.Own.Or(bit)
	case p.side.Other():
		p.board.Opp = p.board.Opp.Or(bit)
	}
	return p
}

// WithSide returns the same discs with side to move.
func (p Position) WithSide(side Color) Position {
	if side != p.side {
		p.board, p.side = p.board.Passed(), side
	}
	return p
}

// WithVariant returns the same position in another variant.
func (p Position) WithVariant(v Variant) Position {
	p.rules.Variant = v
	return p
}

// Moves lists the squares that the side to move may take, row by row from a1.
// A pass is not listed.
func (p Position) Moves() []Square { return p.Size().Squares(p.Size().Moves(p.board)) }

// CanMove reports whether the side to move can place a disc.
func (p Position) CanMove() bool { return !p.Size().Moves(p.board).Empty() }

// MustPass reports whether the side to move is blocked while the game goes on.
func (p Position) MustPass() bool { return !p.CanMove() && p.WithSide(p.side.Other()).CanMove() }

// Over reports whether neither side can move.
func (p Position) Over() bool { return !p.CanMove() && !p.WithSide(p.side.Other()).CanMove() }

// FinalScore returns c's result if the game ends here.
func (p Position) FinalScore(c Color) int { return p.rules.FinalScore(p.WithSide(c).board) }

// Play returns the position after a move, or p and an error that gives the
// reason. Pass is legal only when MustPass.
func (p Position) Play(move Square) (Position, error) {
	size := p.Size()
	if move == Pass && p.MustPass() {
		return p.WithSide(p.side.Other()), nil
	}
	if size.Holds(move) && p.At(move) == Vacant {
		c := size.Cell(move)
		if flips := size.Flips(p.board, c); !flips.Empty() {
			return Position{p.board.After(c, flips), p.rules, p.side.Other()}, nil
		}
	}
	return p, fmt.Errorf("%w %s: %s", ErrIllegal, move, p.objection(move))
}

func (p Position) objection(move Square) string {
	switch {
	case p.Over():
		return "the game is over"
	case move == Pass:
		return p.side.String() + " has a move"
	case !p.Size().Holds(move):
		return "it is off the " + p.Size().String() + " board"
	case p.At(move) != Vacant:
		return "the square is taken"
	}
	return "it flips nothing for " + p.side.String()
}

// String returns the cells row by row from a1, a space and the side to move.
func (p Position) String() string {
	cells := p.Size().Cells()
	text := make([]byte, cells+2)
	for i := range cells {
		text[i] = Vacant.Symbol()
	}
	for side := range Vacant {
		for c := range p.Discs(side).Cells() {
			text[c] = side.Symbol()
		}
	}
	text[cells], text[cells+1] = ' ', p.side.Symbol()
	return string(text)
}
