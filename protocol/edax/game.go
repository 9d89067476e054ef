package edax

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func (c *Console) setUp(start board.Position) {
	c.d.Game = game.New(start)
	c.undone, c.spent, c.lastMove = nil, [2]time.Duration{}, time.Now()
}

// setBoard skips any character that is not a cell, as Edax does.
func (c *Console) setBoard(text string) error {
	cells := strings.Map(func(r rune) rune {
		if strings.ContainsRune("X*BOW-.", r) {
			return r
		}
		return -1
	}, strings.ToUpper(text))
	count := board.Size8.Cells()
	if len(cells) <= count {
		return fmt.Errorf("setboard needs %d cells and the side to move, but has %d in all", count, len(cells))
	}
	if whole, err := record.ParseBoard(text, board.Othello()); err == nil && whole.Size() != board.Size8 {
		return errSize
	}
	position, err := record.ParseBoard(cells[:count]+" "+cells[count:count+1], board.Othello())
	if err == nil {
		c.setUp(position)
	}
	return err
}

var errSize = errors.New("the Edax interface plays on 8x8 only")

// play makes a move, and charges its side the time since the last one.
func (c *Console) play(move board.Square) error {
	if err := c.d.Game.Play(move); err != nil {
		return err
	}
	c.spent[c.d.Game.Position().Side().Other()] += time.Since(c.lastMove)
	c.undone, c.lastMove = nil, time.Now()
	return nil
}

// playAll plays up to the first bad move, and then any pass that is forced.
func (c *Console) playAll(text string) (err error) {
	text = strings.NewReplacer("pass", "ps", "0000", "ps").Replace(strings.ToLower(text))
	for text = strings.TrimSpace(text); text != "" && err == nil; {
		var move board.Square
		word := text[:min(2, len(text))]
		if move, err = record.ParseMove(word); err == nil {
			err = c.play(move)
		}
		text = strings.TrimSpace(text[len(word):])
	}
	if c.d.Game.Position().MustPass() {
		_ = c.play(board.Pass) // legal
	}
	return err
}

// step goes one move back or on, or two where the engine would answer the first.
func (c *Console) step(once func()) {
	once()
	if c.mode == asWhite || c.mode == asBlack {
		once()
	}
}

func (c *Console) undo() {
	if moves := c.d.Game.Moves(); len(moves) > 0 {
		c.undone = append(c.undone, moves[len(moves)-1])
		c.d.Game.Rewind(len(moves) - 1)
	}
}

func (c *Console) redo() {
	if last := len(c.undone) - 1; last >= 0 {
		_ = c.d.Game.Play(c.undone[last]) // it was legal here before
		c.undone = c.undone[:last]
	}
}
