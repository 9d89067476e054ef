package ugi

import (
	"context"
	"errors"
	"strings"

	"outflank/engine/board"
	"outflank/protocol/driver"
)

const help = `ugi                              name the engine and list its options
setoption name N value V         set an option
isready                          answer readyok
uginewgame                       forget the last game
position startpos [moves M...]   set up the start and play moves on it
position fen B [moves M...]      the same from a FEN, or from a board's cells and X or O
moves M...                       play more moves
go [LIMIT...]                    search: depth N, nodes N, movetime MS, infinite,
                                 p1time MS, p2time MS, p1inc MS, p2inc MS
stop                             end the searches asked for so far
query p1turn|gameover|result     ask about the game; player 1 is Black
show                             draw the board, with dots on the legal squares
legal                            list the legal moves
eval                             score the position without a search
perft N                          count the leaves N plies ahead
quit                             exit
`

func (u *Dialect) listMoves() {
	position := u.d.Game.Position()
	words := []string{"legal moves:"}
	for _, move := range position.Moves() {
		words = append(words, move.String())
	}
	if position.MustPass() {
		words = append(words, board.Pass.String())
	}
	u.d.Print(strings.Join(words, " ") + "\n")
}

func (u *Dialect) evaluate() error {
	score, err := u.d.Evaluate()
	if err == nil {
		u.d.Printf("eval for %s: %.2f\n", u.d.Game.Position().Side(), score.Discs())
	}
	return err
}

func (u *Dialect) perft(ctx context.Context, args string) error {
	position := u.d.Game.Position()
	depth, err := driver.ParseInt("perft's depth", args, 0, 2*position.Size().Cells())
	if err != nil {
		return err
	}
	var leaves uint64
	u.d.Busy(func() {
		for subtree, depth := range board.Subtrees(position, depth) {
			if ctx.Err() != nil {
				break
			}
			leaves += board.Perft(subtree, depth)
		}
	})
	if ctx.Err() != nil {
		return errors.New("perft was stopped")
	}
	u.d.Printf("perft %d: %d\n", depth, leaves)
	return nil
}
