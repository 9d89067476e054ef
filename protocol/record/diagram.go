package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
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

func startsDiagram(line string) bool {
	if lettersSize(line) > 0 {
		return true
	}
	const longestRow = 200 // with the text that Edax prints beside it
	if len(line) > longestRow {
		return false
	}
	row := parseRow(line, 0)
	return row.label > 0 && len(row.cells) >= smallestDiagram ||
		row.aside == "" && (len(row.cells) == int(board.Size8) || len(row.cells) == int(board.Size10))
}

// smallestDiagram is recognised only to be refused by name.
const smallestDiagram = 4

func isGap(c byte) bool { return isSpace(c) || c == '|' }

// lettersSize returns the number of columns that a line of letters names, or 0.
func lettersSize(line string) (size int) {
	for i := 0; i < len(line) && (isGap(line[i]) || lower(line[i]) == 'a'+byte(size)); i++ {
		if isLetter(line[i]) {
			size++
		}
	}
	if size < smallestDiagram {
		return 0
	}
	return size
}

// diagramRow is "4 - - . O * - - - 4 text", of which only the cells are required.
type diagramRow struct {
	label        int
	cells, aside string
}

// parseRow takes size cells or, for size 0, as many as a row can have.
func parseRow(line string, size int) (row diagramRow) {
	label, rest := span(line, isDigit)
	row.label, _ = strconv.Atoi(label)
	for {
		_, rest = span(rest, isGap)
		cells, after := span(rest, func(c byte) bool { return isCell(c) && !isDigit(c) })
		whole := after == "" || after == label || isGap(after[0])
		if cells == "" || !whole || len(row.cells)+len(cells) > cmp.Or(size, int(board.Size10)) {
			row.aside = rest
			return row
		}
		row.cells, rest = row.cells+cells, after
	}
}

// isFrame reports whether a line is only the letters, a border or a gap.
func isFrame(line string) bool {
	return line == "" || lettersSize(line) > 0 || strings.Contains(line, "+") && strings.Trim(line, "+-=| ") == ""
}

// readDiagram reads a board drawn a row a line. The side to move is named
// beside it or under it.
func readDiagram(lines *lines, line string, defaults Defaults) (*Record, error) {
	rows, err := readRows(lines, line)
	if err != nil {
		return nil, err
	}
	size, err := board.SizeOf(len(rows))
	if err != nil {
		return nil, err
	}
	if rows[0].label == int(size) {
		slices.Reverse(rows)
	}
	var cells, aside string
	for i, row := range rows {
		if row.label != 0 && row.label != i+1 {
			return nil, fmt.Errorf("row %d of the diagram is numbered %d", i+1, row.label)
		}
		cells, aside = cells+row.cells, aside+" "+row.aside
	}
	position := placeCells(cells, board.White, defaults.Rules.Variant)
	side, ok := findSide(aside)
	if !ok {
		side, ok = readSideLine(lines)
	}
	if !ok && !position.Over() {
		return nil, errors.New(`the diagram has no side to move: add a line such as "X to move"`)
	}
	return newRecord(position.WithSide(side)), nil
}

// readRows reads as many rows as they have cells.
func readRows(lines *lines, line string) (rows []diagramRow, fault error) {
	size, sent := 0, true
	for ; sent; line, sent = lines.nextIfSent(patience) {
		if len(rows) == 0 {
			size = cmp.Or(lettersSize(line), size)
		}
		if isFrame(line) {
			continue
		}
		row := parseRow(line, size)
		if row.label == 0 && row.aside != "" || row.cells == "" {
			lines.hold(line)
			break
		}
		if size = cmp.Or(size, len(row.cells)); len(row.cells) != size && fault == nil {
			fault = fmt.Errorf("row %d of the diagram has %d cells, not %d", len(rows)+1, len(row.cells), size)
		}
		if rows = append(rows, row); len(rows) == size {
			return rows, fault
		}
	}
	// The letters under the last diagram, or a line of dashes under a title.
	if len(rows) == 0 || len(rows) == 1 && rows[0].label == 0 && strings.Trim(rows[0].cells, "-_*.") == "" {
		return nil, errNoRecord
	}
	return nil, fmt.Errorf("%w: the diagram has %d of %d rows", errCutOff, len(rows), size)
}

// findSide looks for "X to move", "Black's turn" and their like.
func findSide(text string) (side board.Color, ok bool) {
	for _, phrase := range [...]string{" to move", " to play", "'s turn"} {
		if before, _, found := strings.Cut(strings.ToLower(text), phrase); found {
			if cell, _, ok := cutSide(before[strings.LastIndexAny(before, " \t(")+1:]); ok {
				return colorOf(cell, board.White), true
			}
		}
	}
	return board.Black, false
}

// readSideLine reads the side to move from under a board.
func readSideLine(lines *lines) (side board.Color, ok bool) {
	line, sent := lines.nextIfSent(patience)
	for sent && isFrame(line) {
		line, sent = lines.nextIfSent(patience)
	}
	if !sent {
		return board.Black, false
	}
	// The digit 0 is not trusted without its board.
	if cell, rest, ok := cutSide(line); ok && !isDigit(cell) && strings.Trim(rest, ".; ") == "" {
		return colorOf(cell, board.White), true
	}
	if side, ok = findSide(line); !ok || likeBoard(line) {
		lines.hold(line)
		return board.Black, false
	}
	return side, true
}
