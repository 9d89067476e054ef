package record

import (
	"fmt"
	"strings"

	"outflank/engine/board"
)

// Diagram draws a position as plain text that a Reader takes back, with a dot
// on each legal square. It has no empty line and no final newline.
func Diagram(p board.Position) string {
	var text strings.Builder
	size, legal := p.Size(), p.Size().Moves(p.Board())
	text.WriteString("  " + " a b c d e f g h i j"[:2*size])
	for row := range int(size) {
		fmt.Fprintf(&text, "\n%2d", row+1)
		for col := range int(size) {
			square := board.SquareAt(col, row)
			cell := p.At(square).Symbol()
			if legal.Has(size.Cell(square)) {
				cell = '.'
			}
			text.Write([]byte{' ', cell})
		}
	}
	fmt.Fprintf(&text, "\n%c to move (X %d, O %d)", p.Side().Symbol(), p.Count(board.Black), p.Count(board.White))
	return text.String()
}
