// Package referee is what tests hold the engine to: the rules walked square by
// square, searches with no tricks, and positions to try them on.
package referee

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"outflank/engine/board"
)

// Games lists the rules of all four games.
func Games() []board.Rules {
	return []board.Rules{
		{Size: board.Size8}, {Size: board.Size8, Variant: board.Anti},
		{Size: board.Size10}, {Size: board.Size10, Variant: board.Anti},
	}
}

// Flips returns the discs that a move on a cell turns, without bit tricks.
func Flips(size board.Size, b board.Board, cell board.Cell) (flips board.Bits) {
	if b.Discs().Has(cell) {
		return flips
	}
	n := int(size)
	for direction := range 9 {
		var run board.Bits
		for col, row := int(cell)%n, int(cell)/n; direction != 4; {
			col, row = col+direction%3-1, row+direction/3-1
			at := board.Cell(row*n + col)
			if min(col, row) < 0 || max(col, row) >= n || !b.Discs().Has(at) {
				break
			}
			if b.Own.Has(at) {
				flips = flips.Or(run)
				break
			}
			run = run.Or(board.Bit(at))
		}
	}
	return flips
}

// Moves returns the cells on which Flips turns something.
func Moves(size board.Size, b board.Board) (moves board.Bits) {
	for cell := range board.Cell(size.Cells()) {
		if !Flips(size, b, cell).Empty() {
			moves = moves.Or(board.Bit(cell))
		}
	}
	return moves
}

// Minimax returns the mover's final score by trying every line with Flips.
func Minimax(rules board.Rules, b board.Board) int {
	moves := Moves(rules.Size, b)
	if moves.Empty() && !Moves(rules.Size, b.Passed()).Empty() {
		return -Minimax(rules, b.Passed())
	}
	if moves.Empty() {
		lead := b.Own.Count() - b.Opp.Count()
		lead += cmp.Compare(lead, 0) * (rules.Size.Cells() - b.Discs().Count())
		return []int{board.Standard: lead, board.Anti: -lead}[rules.Variant]
	}
	best := -rules.Size.Cells()
	for cell := range moves.Cells() {
		best = max(best, -Minimax(rules, b.After(cell, Flips(rules.Size, b, cell))))
	}
	return best
}

// Solve is Minimax for larger problems: plain alpha-beta on the board package's
// rules, with the moves that leave the fewest replies first.
func Solve(p board.Position) int {
	return alphaBeta(p.Rules(), p.Board(), -p.Size().Cells(), p.Size().Cells())
}

func alphaBeta(rules board.Rules, b board.Board, alpha, beta int) int {
	size := rules.Size
	moves := size.Moves(b)
	if moves.Empty() && size.Moves(b.Passed()).Empty() {
		return rules.FinalScore(b)
	}
	if moves.Empty() {
		return -alphaBeta(rules, b.Passed(), -beta, -alpha)
	}
	type child struct {
		board.Board
		replies int
	}
	children := make([]child, 0, 8)
	for cell := range moves.Cells() {
		next := b.After(cell, size.Flips(b, cell))
		children = append(children, child{next, size.Moves(next).Count()})
	}
	slices.SortFunc(children, func(a, b child) int { return a.replies - b.replies })
	for _, c := range children {
		if alpha = max(alpha, -alphaBeta(rules, c.Board, -beta, -alpha)); alpha >= beta {
			break
		}
	}
	return alpha
}

// RandomPosition returns a position with at least that many empties. Most come
// from random play; the rest are scattered discs, mostly of one colour, which
// makes for passes, wipe-outs and early endings.
func RandomPosition(random *rand.Rand, rules board.Rules, empties int) board.Position {
	if random.IntN(3) > 0 {
		return PlayedPosition(random, rules, empties)
	}
	p := board.NewPosition(rules, board.Board{}, board.Color(random.IntN(2)))
	blackShare := []float64{0.02, 0.1, 0.5, 0.9, 0.98}[random.IntN(5)]
	for _, cell := range random.Perm(rules.Size.Cells())[empties:] {
		color := board.White
		if random.Float64() < blackShare {
			color = board.Black
		}
		p = p.With(rules.Size.Square(board.Cell(cell)), color)
	}
	return p
}

// PlayedPosition plays at random until that many empties are left, or the game ends.
func PlayedPosition(random *rand.Rand, rules board.Rules, empties int) board.Position {
	p := board.Initial(rules)
	for p.Empties() > empties && !p.Over() {
		move := board.Pass
		if moves := p.Moves(); len(moves) > 0 {
			move = moves[random.IntN(len(moves))]
		}
		p, _ = p.Play(move) // legal
	}
	return p
}

// Position reads cells of X, O and -, a space and the side to move.
func Position(text string, variant board.Variant) board.Position {
	cells, side, _ := strings.Cut(text, " ")
	rules := board.Rules{Size: board.Size8, Variant: variant}
	if len(cells) > rules.Size.Cells() {
		rules.Size = board.Size10
	}
	color := func(symbol byte) board.Color { return board.Color(strings.IndexByte("XO-", symbol)) }
	p := board.NewPosition(rules, board.Board{}, color(side[0]))
	for cell := range len(cells) {
		p = p.With(rules.Size.Square(board.Cell(cell)), color(cells[cell]))
	}
	return p
}
