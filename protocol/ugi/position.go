package ugi

import (
	"errors"
	"fmt"
	"strings"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

func (u *Dialect) setPosition(args string) (err error) {
	setup, moves, _ := strings.Cut(strings.ToLower(args), "moves")
	start := u.d.Start()
	switch kind, text := driver.CutWord(setup); {
	case kind == "fen":
		if start, err = record.ParseBoard(text, start.Rules()); err != nil {
			return err
		}
	case kind != "startpos" || text != "":
		return errors.New(`position takes "startpos" or "fen BOARD", and then "moves MOVE..."`)
	}
	return u.setGame(game.New(start), moves)
}

// setGame plays the moves on g and, if all are legal, makes it the game in hand.
func (u *Dialect) setGame(g *game.Game, moves string) error {
	number := 0
	for word := range strings.FieldsSeq(moves) {
		number++
		move, err := record.ParseMove(word)
		if err == nil {
			err = g.Play(move)
		}
		if err != nil {
			return fmt.Errorf("move %d: %w", number, err)
		}
	}
	if u.skipPasses && g.Position().MustPass() {
		_ = g.Play(board.Pass) // legal
	}
	u.d.Game = g
	return nil
}
