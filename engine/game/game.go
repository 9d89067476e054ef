// Package game keeps a game's history and its clocks.
package game

import (
	"slices"

	"outflank/engine/board"
)

// Game is a starting position and the moves played from it.
type Game struct {
	start, current board.Position
	moves          []board.Square
}

// New starts a game.
func New(start board.Position) *Game {
	return &Game{start: start, current: start, moves: make([]board.Square, 0, start.Empties()+4)}
}

// Clone returns a copy that can be played on separately.
func (g *Game) Clone() *Game { return &Game{g.start, g.current, slices.Clone(g.moves)} }

// Start returns the starting position.
func (g *Game) Start() board.Position { return g.start }

// Position returns the current position. Its side to move may have to pass.
func (g *Game) Position() board.Position { return g.current }

// Moves returns the moves so far, passes included. The slice is the game's
// own: it must not be changed, and holds only until the game is.
func (g *Game) Moves() []board.Square { return g.moves }

// Positions returns the position before each of Moves, and then the current one.
func (g *Game) Positions() []board.Position {
	positions := append(make([]board.Position, 0, len(g.moves)+1), g.start)
	for i, move := range g.moves {
		next, _ := positions[i].Play(move) // checked when it was first played
		positions = append(positions, next)
	}
	return positions
}

// Play makes a move. If the side to move is blocked and the move is a square,
// the pass that was left out is played first. After an error the game is as it was.
func (g *Game) Play(move board.Square) error {
	from := g.current
	passFirst := move != board.Pass && from.MustPass()
	if passFirst {
		from = from.WithSide(from.Side().Other())
	}
	next, err := from.Play(move)
	if err != nil {
		return err
	}
	if passFirst {
		g.moves = append(g.moves, board.Pass)
	}
	g.moves, g.current = append(g.moves, move), next
	return nil
}

// Rewind takes the game back to where it stood after its first n Moves.
func (g *Game) Rewind(n int) {
	g.current, g.moves = g.Positions()[n], g.moves[:n]
}

// Result returns Black's final score, and whether the game is over.
func (g *Game) Result() (score int, over bool) {
	if !g.current.Over() {
		return 0, false
	}
	return g.current.FinalScore(board.Black), true
}
