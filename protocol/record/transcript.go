package record

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"outflank/engine/board"
)

// readLine reads a board, a move list, or a board and moves, and says whether
// it found OBF or a transcript. Either may be one field of a table's row.
func readLine(lines *lines, line string, defaults Defaults) (*Record, Format, error) {
	start, rest, err := cutBoard(line, defaults.Rules.Variant)
	if err != nil && !errors.Is(err, errNoSide) {
		if !likeBoard(line) || startsWithMove(line) {
			record, err := readMoveList(lines, line, defaults.Start)
			return record, Transcript, err
		}
		start, rest, err = cutBoard(boardField(line), defaults.Rules.Variant)
	}
	if errors.Is(err, errNoSide) && (rest == "" || startsComment(skipSpace(rest))) {
		if side, ok := readSideLine(lines); ok {
			start, err = start.WithSide(side), nil
		}
	}
	if err != nil {
		return nil, OBF, err
	}
	record, err := readAfterBoard(start, rest)
	return record, OBF, err
}

func isFieldSeparator(r rune) bool { return r == ';' || r == ',' || r == '\t' || r == '"' }

// boardField drops the names and numbers that come before a board.
func boardField(line string) string {
	for rest := line; ; {
		if cells, _ := span(rest, isFENByte); len(cells) >= board.Size8.Cells()-4 || isFEN(cells) {
			return rest
		}
		end := strings.IndexFunc(rest, func(r rune) bool { return r == ' ' || isFieldSeparator(r) })
		if end < 0 {
			return line
		}
		rest = rest[end+1:]
	}
}

// readAfterBoard reads what follows the side to move: moves, scores or notes.
func readAfterBoard(start board.Position, text string) (*Record, error) {
	record := newRecord(start)
	if comment := strings.IndexAny(text, "%#"); comment >= 0 {
		text = text[:comment]
	}
	if err := record.readScores(text); err != nil {
		return nil, err
	}
	text, _ = cutPrefixFold(skipSpace(text), "moves")
	if len(record.Expected) > 0 && record.Expected[0].Move != board.NoMove || !holdsGame(text) {
		return record, nil
	}
	record.Expected = nil
	return readMoves(record, text)
}

// holdsGame tells the moves played from a board from notes on it.
func holdsGame(text string) bool {
	_, text = span(text, isScoreSeparator)
	if _, rest, ok := cutSquare(text); ok {
		// A lone move with a number is a best move and its value.
		_, rest = span(rest, func(c byte) bool { return c == ':' || isScoreSeparator(c) })
		word, _ := span(rest, func(c byte) bool { return !isScoreSeparator(c) })
		_, isValue := parseNumber(word)
		return !isValue || strings.HasSuffix(word, ".")
	}
	return text == "--" || startsWithMoves(text) || likeMoves(text) && !strings.Contains(text, ":")
}

// startsWithMoves reports whether text opens with two moves run together.
func startsWithMoves(text string) bool {
	_, rest, ok := cutSquare(strings.TrimLeft(text, `;,"+- `))
	return ok && startsWithMove(strings.TrimLeft(rest, "+-"))
}

func readMoves(record *Record, text string) (*Record, error) {
	m := movetext{record: record}
	m.readAll(text)
	return m.finish()
}

// readAll reads a line in which a result must not hide further moves.
func (m *movetext) readAll(line string) {
	if rest := skipSpace(m.read(line)); m.fault == nil && !startsComment(rest) && likeMoves(rest) {
		m.fault = fmt.Errorf("%s comes after the result", quote(rest))
	}
}

// readMoveList reads the game on one line, or on several if its moves are numbered.
func readMoveList(lines *lines, line string, start board.Position) (*Record, error) {
	m := movetext{record: newRecord(start)}
	m.readAll(line)
	if len(m.record.Game.Moves()) == 0 && !likeMoves(line) {
		return nil, notARecord(line)
	}
	// In "1. f5d6c3", the number counts games.
	_, afterNumber := span(line, func(c byte) bool { return !isLetter(c) })
	if m.numbers > 1 || m.numbers == 1 && len(m.record.Game.Moves()) <= 2 && !startsWithMoves(afterNumber) {
		m.readNumberedLines(lines, line)
	} else if m.fault != nil {
		if field, ok := movesField(line); ok {
			return readMoves(newRecord(start), field)
		}
	}
	return m.finish()
}

// readNumberedLines reads on while the move numbers do.
func (m *movetext) readNumberedLines(lines *lines, line string) {
	// A short line of several numbers was not wrapped, and its writer may be waiting.
	const wrapped = 60
	wait := patience
	if m.numbers > 1 && len(line) < wrapped {
		wait = time.Millisecond
	}
	for ; !m.closed; wait = patience {
		if m.fault == nil && !m.open() && m.record.Game.Position().Over() {
			wait = time.Millisecond // only the result can follow
		}
		line, sent := lines.nextIfSent(wait)
		if !sent {
			return
		}
		if !m.open() && !m.continuesOn(line) {
			lines.hold(line)
			return
		}
		m.readAll(line)
	}
}

// continuesOn reports whether line has the next move number or, having none,
// is the game's last move or its result.
func (m *movetext) continuesOn(line string) bool {
	if line == "" {
		return true
	}
	for word := range strings.FieldsSeq(line) {
		if digits, rest := span(word, isDigit); digits != "" && strings.IndexAny(rest, ".)") == 0 {
			number, _ := strconv.Atoi(digits)
			return number == m.number+1 || number == m.number && strings.HasPrefix(rest, "..")
		}
	}
	start := m.record.Game.Start()
	if move, _, ok := cutMove(line); ok {
		_, err := start.Play(move)
		return err != nil && startsWithMove(line) && len(m.record.Game.Moves()) > 2*(m.number-1) && !startsWithMoves(line)
	}
	_, isResult := parsePGNResult(line, start.Rules())
	return isResult || line == "*" || line[0] == '{' && !startsJSON(line)
}

// movesField finds the moves in a table's row that also has names.
func movesField(line string) (moves string, ok bool) {
	for field := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ':' || isFieldSeparator(r) }) {
		if likeMoves(field) {
			if moves != "" || !startsWithMoves(field) {
				return "", false
			}
			moves = field
		}
	}
	return moves, moves != ""
}

// appendTranscript puts the board first unless it is the usual one. Passes are
// left out, as other programs expect, but for a last one that nothing implies.
func appendTranscript(out []byte, r *Record) []byte {
	moves := r.Game.Moves()
	if len(moves) == 0 {
		out = append(out, r.Game.Start().String()...)
	} else if !r.hasUsualStart() {
		out = append(append(out, r.Game.Start().String()...), ';')
	}
	for i, move := range moves {
		if move != board.Pass {
			out = append(out, move.String()...)
		} else if i == len(moves)-1 {
			out = append(out, "pa"...)
		}
	}
	return append(out, '\n')
}
