package engine_test

import (
	"context"
	"fmt"
	"log"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/eval"
)

// Eight moves into this game, Black can take every white disc.
func Example() {
	g := game.New(board.Initial(board.Othello()))
	for _, move := range []string{"f5", "d6", "c5", "f6", "e7", "f4", "g5", "e6"} {
		if err := g.Play(board.SquareAt(int(move[0]-'a'), int(move[1]-'1'))); err != nil {
			log.Fatal(err)
		}
	}

	e := engine.New(engine.Options{Threads: 2, HashMB: 16}, eval.Embedded)
	defer e.Close()
	result, err := e.Search(context.Background(), engine.Request{Position: g.Position(), Limits: engine.Limits{Depth: 6}}, nil)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(result.Best().Move, result.Best().Score.Discs())
	// Output: e3 64
}
