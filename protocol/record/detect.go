package record

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

var (
	// errNoRecord is a parser's answer to a line that only decorates the file.
	errNoRecord = errors.New("no record")
	errBinary   = errors.New("the data is binary: expected text or a WTHOR file")
)

// textDecoder finds the records in a text, and tells the format of each from
// its first line. Files that were joined may thus mix formats.
type textDecoder struct {
	lines    *lines
	format   Format
	defaults Defaults
	tree     treeScanner // kept for its buffer
	count    int
	anyGood  bool
	// proseAllowed holds at the top of a file, and under a board of several lines.
	proseAllowed bool
	title        string
	lost         bool // in the remains of an overlong record
	done         bool
}

func newTextDecoder(in io.Reader, format Format, defaults Defaults) *textDecoder {
	return &textDecoder{lines: newLines(in), format: format, defaults: defaults, proseAllowed: true}
}

func (d *textDecoder) decode() (*Record, Source, error) {
	for !d.done {
		line, err := d.lines.first()
		if errors.Is(err, io.EOF) {
			d.done = true
			return nil, Source{}, d.ending()
		}
		source := Source{Line: d.lines.number, Game: d.count + 1}
		var record *Record
		if err == nil {
			record, err = d.read(line)
		}
		if errors.Is(err, errNoRecord) {
			continue
		}
		d.count++
		d.anyGood = d.anyGood || err == nil
		d.lost = errors.Is(err, errLongRecord)
		switch {
		case err == nil || errors.Is(err, errNesting):
		case errors.Is(err, errLongLine):
			d.done = !d.anyGood && isBinary(line)
		case isBinary(line):
			// One message does for a file of another kind.
			err, d.done = errBinary, !d.anyGood
		case d.lines.endedInLine() && !errors.Is(err, errCutOff):
			err = fmt.Errorf("%w (the file ends in this line, and may be cut off)", err)
		}
		return record, source, err
	}
	return nil, Source{}, io.EOF
}

// ending returns io.EOF, or what was wrong with the file as a whole.
func (d *textDecoder) ending() error {
	switch {
	case d.lines.failure != nil:
		return d.lines.failure
	case d.count == 0 && d.title != "":
		return notARecord(d.title)
	}
	return io.EOF
}

func notARecord(line string) error {
	return fmt.Errorf("%s is not a board, a move list or a game", quote(line))
}

// read reads the record that begins on line.
func (d *textDecoder) read(untrimmed string) (record *Record, err error) {
	line := strings.TrimSpace(untrimmed)
	if isBlank(line) || startsComment(line) || d.lost && !startsRoot(line) && !startsPGN(line) {
		return nil, errNoRecord
	}
	if brackets, _ := span(line[:min(len(line), MaxNesting+1)], isOpeningBracket); len(brackets) > MaxNesting {
		return nil, errNesting
	}
	var found Format
	firstLine := d.lines.number
	switch {
	case startsTree(line):
		record, found, err = d.tree.read(d.lines, strings.TrimLeftFunc(untrimmed, unicode.IsSpace), d.format, d.defaults)
	case startsPGN(line):
		found = PGN
		record, err = readPGN(d.lines, line, d.defaults)
	case startsJSON(line):
		found = JSON
		record, err = readJSON(d.lines, line, d.defaults)
	case startsDiagram(line):
		found = OBF
		record, err = readDiagram(d.lines, line, d.defaults)
	case d.proseAllowed && d.isProse(line):
		if d.title == "" {
			d.title = line
		}
		return nil, errNoRecord
	default:
		record, found, err = readLine(d.lines, line, d.defaults)
	}
	if errors.Is(err, errNoRecord) {
		return nil, err
	}
	d.proseAllowed = err == nil && found == OBF && d.lines.number > firstLine
	if err == nil && !d.format.admits(found) {
		return nil, fmt.Errorf("expected %s, but the record is %s", d.format, found)
	}
	return record, err
}

// isProse reports whether a line holds nothing like a record. Under its board,
// a .pos file repeats each side's discs as ones and zeros.
func (d *textDecoder) isProse(line string) bool {
	if d.anyGood && strings.Trim(line, "01") == "" {
		return true
	}
	return !isBinary(line) && !likeMoves(line) && !likeBoard(line)
}

// isBlank also holds for an empty row as a spreadsheet saves it.
func isBlank(line string) bool {
	_, rest := span(line, func(c byte) bool { return c == ',' || c == ';' || isSpace(c) })
	return rest == ""
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "%") || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//")
}

func isOpeningBracket(c byte) bool { return c == '(' || c == '[' || c == '{' }

func isBinary(line string) bool {
	const escape = 0x1b // which comes with text copied from a terminal
	_, rest := span(line, func(c byte) bool { return c >= ' ' || isSpace(c) || c == escape })
	return rest != ""
}

// likeMoves reports whether text was meant as moves, right or wrong: it opens
// with one, or holds two.
func likeMoves(text string) bool {
	opening, squares := true, 0
	for text != "" {
		var word string
		_, text = span(text, func(c byte) bool { return !isLetter(c) })
		word, text = span(text, isAlphanumeric)
		if opening && (len(word) == 2 && isDigit(word[1]) || startsWithMove(word)) {
			return true
		}
		opening = false
		for i := range len(word) {
			// "WOC1998" and "Top10" are not moves; "xf5d6" is a slip.
			if _, rest, ok := cutSquare(word[i:]); ok && (i == 0 && rest == "" || startsWithMove(rest)) {
				if squares++; squares == 2 || rest != "" {
					return true
				}
			}
		}
	}
	return false
}

// likeBoard reports whether text was meant as a board or a FEN, right or wrong.
func likeBoard(text string) bool {
	if isFEN(text) {
		return true
	}
	const telling = 16 // cells in a row; no word has as many
	run, discs, others := 0, 0, 0
	for i := range len(text) {
		switch c := text[i]; {
		case isCell(c):
			run++
			if cellKinds[c] != emptyCell {
				discs++
			}
			// A row of stars or dashes underlines a title.
			if run >= telling && discs > 0 && strings.Trim(text[i+1-telling:i+1], "* ") != "" {
				return true
			}
		case !isSpace(c):
			run, discs = 0, 0
			others++
		}
	}
	return others == 0 && strings.ContainsAny(text, "XOxo")
}
