package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"outflank/engine/board"
)

// FEN writes a position as UGI engines do: row 1 first, x for Black and o for White.
func FEN(p board.Position) string {
	return strings.Join(fenRows(p, "xo"), "/") + " " + string("xo"[p.Side()])
}

// edaxFEN writes a position as Edax does in PGN: the last row first, p for
// Black and P for White.
func edaxFEN(p board.Position) string {
	rows := fenRows(p, "pP")
	slices.Reverse(rows)
	return strings.Join(rows, "/") + " " + string("bw"[p.Side()]) + " - - 0 1"
}

func fenRows(p board.Position, discs string) []string {
	rows := make([]string, p.Size())
	for row := range rows {
		empties := 0
		for col := range int(p.Size()) {
			color := p.At(board.SquareAt(col, row))
			if color == board.Vacant {
				empties++
			}
			if empties > 0 && (color != board.Vacant || col == len(rows)-1) {
				rows[row] += strconv.Itoa(empties)
				empties = 0
			}
			if color != board.Vacant {
				rows[row] += discs[color : color+1]
			}
		}
	}
	return rows
}

func isFENByte(c byte) bool { return c == '/' || isDigit(c) || lower(c) == 'p' || isCell(c) }

func isFEN(text string) bool {
	if strings.IndexByte(text, '/') < 0 {
		return false
	}
	rows, _ := span(text, isFENByte)
	return strings.Count(rows, "/") >= 3 && !strings.Contains(rows, "//")
}

// cutFEN reads either kind of FEN; the letter p tells Edax's.
func cutFEN(text string, variant board.Variant) (position board.Position, rest string, err error) {
	field, rest := span(text, isFENByte)
	if rest != "" && isLetter(rest[0]) {
		return position, rest, fmt.Errorf("unexpected %s in the FEN", quote(rest))
	}
	size, err := board.SizeOf(strings.Count(strings.TrimSuffix(field, "/"), "/") + 1)
	if err != nil {
		return position, rest, err
	}
	rows := strings.Split(field, "/")[:size]
	for i, row := range rows {
		if rows[i] = expandFENRow(row, int(size)); len(rows[i]) != int(size) {
			return position, rest, fmt.Errorf("row %s of the FEN does not have %d cells", quote(row), int(size))
		}
	}
	if strings.ContainsAny(field, "pP") {
		slices.Reverse(rows)
	}
	position = placeCells(strings.Join(rows, ""), board.White, variant)
	side, rest, ok := cutSide(rest)
	if !ok {
		return position, rest, errNoSide
	}
	// Castling, en passant and move counters are left over from chess.
	if counters, ok := strings.CutPrefix(rest, " - -"); ok {
		_, rest = span(counters, func(c byte) bool { return isDigit(c) || isSpace(c) })
	}
	return position.WithSide(colorOf(side, board.White)), rest, nil
}

// expandFENRow returns a row's cells, and stops once there are too many.
func expandFENRow(row string, size int) (cells string) {
	for row != "" && len(cells) <= size {
		used := 1
		switch c := row[0]; {
		case strings.HasPrefix(row, "10"):
			cells, used = cells+"----------", 2
		case isDigit(c):
			cells += strings.Repeat("-", int(c-'0'))
		case c == 'p':
			cells += "X"
		case c == 'P':
			cells += "O"
		default:
			cells += row[:1]
		}
		row = row[used:]
	}
	return cells
}
