package record

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"outflank/engine/board"
)

// movetext reads moves as people and programs spell them, a line at a time:
// PGN's move section, of which a plain list is the simplest case. After a
// fault it still follows the text, to find where the game ends.
type movetext struct {
	record *Record
	fault  error
	isPGN  bool // in which a semicolon begins a comment

	number  int // the last move number
	numbers int // how many there were
	// figures are the other numbers since the last move: an id, a winner, a margin.
	figures []string
	closed  bool // by a result

	inComment bool
	comment   strings.Builder // on the last move
	depth     int             // of variations, which are skipped
}

// read takes one line, and returns what follows the result if there is one.
func (m *movetext) read(text string) (rest string) {
	spaced := true
	for text != "" && !m.closed {
		before := text
		switch c := text[0]; {
		case m.inComment:
			text = m.readComment(text)
		case c == '{':
			m.inComment, text = true, text[1:]
		case c == '(':
			if m.depth++; m.depth > MaxNesting {
				m.fault = errNesting
			}
			text = text[1:]
		case m.depth > 0:
			if c == ')' {
				m.depth--
			}
			text = text[1:]
		case startsComment(text) || m.isPGN && c == ';':
			return ""
		default:
			text = m.readToken(text, spaced)
		}
		spaced = !isAlphanumeric(before[len(before)-len(text)-1])
	}
	return text
}

// readToken takes at least one byte. Unless spaced, a move comes right before it.
func (m *movetext) readToken(text string, spaced bool) (rest string) {
	if move, rest, ok := cutMove(text); ok && (move != board.Pass || startsWithMove(text) && !startsWithID(text)) {
		m.play(move)
		return rest
	}
	switch c := text[0]; {
	case c == '$': // PGN's numbered "good move", "bad move" and so on
		_, rest = span(text[1:], isDigit)
		return rest
	case c == '*':
		m.closed = true
	case spaced && (isDigit(c) || (c == '-' || c == '+') && len(text) > 1 && isDigit(text[1])):
		return m.readNumber(text)
	case c == '-':
		return m.readDashes(text, spaced)
	case isSpace(c) || strings.IndexByte(`,;:.+!?"'/|>`, c) >= 0:
	default:
		// Word processors put in spaces and dashes of their own.
		if rest = strings.TrimLeft(text, "\u00a0\u3000–—→"); len(rest) < len(text) {
			return rest
		}
		word, rest := span(text, func(c byte) bool { return !isSpace(c) })
		if m.fault == nil {
			m.fault = fmt.Errorf("%s is not a move", quote(word))
		}
		return rest
	}
	return text[1:]
}

// startsWithID tells "00001" from the pass "0000".
func startsWithID(text string) bool {
	digits, _ := span(text[:min(len(text), 8)], isDigit)
	return len(digits) > 4 && digits != "00000000"
}

func (m *movetext) play(move board.Square) {
	if m.fault != nil {
		return
	}
	m.attachComment()
	if len(m.figures) > 0 {
		m.takeFigures()
	}
	m.fault = cmp.Or(m.fault, m.record.play(anySide, move, Note{}))
}

// readDashes tells a pass from a separator: "--" is always one, and a "-" that
// stands alone is one if the mover is blocked.
func (m *movetext) readDashes(text string, spaced bool) (rest string) {
	dashes, rest := span(text, func(c byte) bool { return c == '-' })
	alone := spaced && (rest == "" || isSpace(rest[0]))
	if len(dashes) == 2 && !strings.HasPrefix(rest, ">") || alone && m.record.Game.Position().MustPass() {
		m.play(board.Pass)
	}
	return rest
}

func (m *movetext) readNumber(text string) (rest string) {
	token, rest := span(text, func(c byte) bool { return isDigit(c) || c == '-' || c == '+' || c == '/' })
	number, err := strconv.Atoi(token)
	result, isResult := parsePGNResult(token, m.record.Game.Start().Rules())
	dotted := rest != "" && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || !isDigit(rest[1]))
	switch {
	case dotted && err == nil && isDigit(token[0]):
		m.number = number
		m.numbers++
		return rest[1:]
	case isResult && (len(m.record.Game.Moves()) > 0 || m.isPGN): // else it may be a date or a score before the moves
		m.closed = true
		if result.Known >= m.record.Stated.Known {
			m.record.Stated.Known, m.record.Stated.Score = result.Known, result.Score
		}
	case len(m.figures) < 8:
		fraction, _ := span(rest, func(c byte) bool { return isDigit(c) || c == '.' })
		m.figures, rest = append(m.figures, text[:len(token)+len(fraction)]), rest[len(fraction):]
	}
	return rest
}

// takeFigures deals with the bare numbers before a move.
func (m *movetext) takeFigures() {
	first, last := m.figures[0], m.figures[len(m.figures)-1]
	switch played := len(m.record.Game.Moves()); {
	case played == 0 && len(m.figures) == 2 && isWinner(last): // "id,winner,moves"
		m.stateFigure(last)
	case played == 0:
		m.number = cmp.Or(m.number, 1)
	case len(m.figures) == 1 && first == strconv.Itoa(m.number+1): // a move number without its dot
		m.number++
	default:
		m.fault = fmt.Errorf("%s is not a move", quote(first))
	}
	m.figures = m.figures[:0]
}

func isWinner(figure string) bool { return figure == "1" || figure == "-1" || figure == "0" }

// stateFigure takes a winner, or Black's margin with its sign, as the result.
func (m *movetext) stateFigure(figure string) bool {
	number, ok := parseNumber(figure)
	switch {
	case isWinner(figure):
		m.record.Stated = winnerResult(int(number))
	case ok && !isDigit(figure[0]):
		m.record.Stated = scoreResult(number, m.record.Game.Start().Size())
	default:
		return false
	}
	return true
}

func (m *movetext) readComment(text string) (rest string) {
	comment, rest, closed := strings.Cut(text, "}")
	if m.inComment = !closed; m.depth == 0 {
		m.comment.WriteString(comment)
		m.comment.WriteByte(' ')
	}
	return rest
}

func (m *movetext) attachComment() {
	if m.comment.Len() > 0 {
		m.record.Annotate(parsePGNComment(m.comment.String()))
		m.comment.Reset()
	}
}

// open reports whether the text stopped inside brackets.
func (m *movetext) open() bool { return m.inComment || m.depth > 0 }

// finish returns the game, or the first thing that was wrong with it.
func (m *movetext) finish() (*Record, error) {
	switch {
	case m.fault != nil:
		return nil, m.fault
	case m.open():
		return nil, fmt.Errorf("%w: a comment or a variation is not closed", errCutOff)
	// In an unfinished game, a stray number may be a move that lost its letter.
	case len(m.figures) > 0 && !m.stateFigure(m.figures[0]) && !m.record.Game.Position().Over():
		return nil, fmt.Errorf("%s is not a move", quote(m.figures[0]))
	}
	m.attachComment()
	return m.record, nil
}
