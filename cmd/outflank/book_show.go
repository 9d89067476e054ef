package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"outflank/book"
	"outflank/cmd/internal/view"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func runBookShow(_ context.Context, c *call) error {
	position := c.addPositionFlags()
	path := c.flags.String("book", "", "read the book in `FILE`, not the embedded one")
	check := c.flags.Bool("check", false, "first check the whole book for damage, however large it is")
	asJSON := c.addJSONFlag()
	if err := c.parse(); err != nil {
		return err
	}
	r, err := position.record()
	if err != nil {
		return err
	}
	b, err := book.Open(*path)
	if err != nil {
		return err
	}
	c.cleanup = append(c.cleanup, b.Close)
	if *check {
		if err := b.Check(); err != nil {
			return err
		}
	}
	moves, err := b.Moves(r.Game.Position())
	if err != nil {
		return err
	}
	if *asJSON {
		return writeBookJSON(c.stdout, r.Game, moves)
	}
	return writeBookText(c.stdout, b, r.Game, moves)
}

func writeBookJSON(out io.Writer, g *game.Game, moves []book.Move) error {
	type move struct {
		Move  board.Square `json:"move"`
		Score float64      `json:"score"`
		Depth int          `json:"depth"`
	}
	rows := make([]move, len(moves))
	for i, m := range moves {
		rows[i] = move{m.Square, m.Score.Discs(), m.Depth}
	}
	return json.NewEncoder(out).Encode(struct {
		Position string `json:"position"`
		Name     string `json:"name"`
		Moves    []move `json:"moves"`
	}{g.Position().String(), book.GameName(g), rows})
}

func writeBookText(out io.Writer, b *book.Book, g *game.Game, moves []book.Move) error {
	var text strings.Builder
	p := g.Position()
	fmt.Fprintf(&text, "%s\n\n", record.Diagram(p))
	if name := book.GameName(g); name != "" {
		fmt.Fprintf(&text, "Opening: %s\n", name)
	}
	source := fmt.Sprintf("%s (%s, %s positions)", b, b.Rules(), view.Count(uint64(b.Len())))
	if len(moves) == 0 {
		fmt.Fprintf(&text, "No moves in %s.\n", source)
	} else {
		fmt.Fprintf(&text, "From %s:\nmove   score  depth  opening\n", source)
	}
	for _, m := range moves {
		next, _ := p.Play(m.Square) // a book move is legal
		row := fmt.Sprintf("%-4s %+7.2f  %5d  %s", m.Square, m.Score.Discs(), m.Depth, book.Name(next))
		fmt.Fprintln(&text, strings.TrimSpace(row))
	}
	_, err := io.WriteString(out, text.String())
	return err
}
