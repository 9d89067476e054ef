package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// property is one KEY[value] of GGF or SGF, which share their outer syntax.
// A key with several values gives a property for each.
type property struct{ key, value string }

type properties []property

// get returns the first value of a key, or "".
func (ps properties) get(key string) string {
	for _, p := range ps {
		if p.key == key {
			return p.value
		}
	}
	return ""
}

// cutTreeStart skips the count of games that GGS puts before them, and "(".
func cutTreeStart(line string) (rest string, ok bool) {
	_, rest = span(line, isDigit)
	return strings.CutPrefix(skipSpace(rest), "(")
}

func startsTree(line string) bool {
	rest, ok := cutTreeStart(line)
	rest = skipSpace(rest)
	return ok && (rest == "" || rest[0] == ';' || rest[0] == '(')
}

// startsRoot tells the start of a game from that of a variation.
func startsRoot(line string) bool {
	rest, ok := cutTreeStart(line)
	rest = strings.TrimLeft(rest, "; ")
	_, isGame := cutPrefixFold(rest, "GM[")
	_, isFile := cutPrefixFold(rest, "FF[")
	return ok && (isGame || isFile)
}

// treeScanner collects the properties on the main line of a game.
type treeScanner struct {
	lines *lines
	text  string // what is left of the current line
	isGGF bool   // in which a backslash escapes nothing
	found properties
	// fault waits for the end of the game, so that the rest is not taken for new records.
	fault error
}

// read reads the GGF or SGF game that begins on line, and says which it was.
func (s *treeScanner) read(lines *lines, line string, wanted Format, defaults Defaults) (*Record, Format, error) {
	*s = treeScanner{lines: lines, found: s.found[:0]}
	s.text, _ = cutTreeStart(line)
	err := s.scan()
	if err == nil {
		lines.hold(s.text)
	}
	if err = cmp.Or(s.fault, err); err != nil {
		return nil, Auto, err
	}
	format, err := treeFormat(s.found, wanted)
	if err != nil {
		return nil, Auto, err
	}
	read := ggfRecord
	if format == SGF {
		read = sgfRecord
	}
	record, err := read(s.found, defaults.Rules.Variant)
	return record, format, err
}

func treeFormat(ps properties, wanted Format) (Format, error) {
	switch game := strings.TrimSpace(ps.get("GM")); {
	case len(ps) == 0:
		return Auto, errors.New("the brackets hold no game")
	case strings.EqualFold(game, "othello"), strings.EqualFold(game, "reversi"):
		return GGF, nil
	case game == "2":
		return SGF, nil
	case wanted == GGF || wanted == SGF:
		return wanted, nil
	case game != "":
		return Auto, fmt.Errorf("GM is %s: the game is not Reversi", quote(game))
	case ps.get("FF")+ps.get("SZ")+ps.get("AB") != "":
		return SGF, nil
	}
	return GGF, nil
}

func (s *treeScanner) scan() error {
	var key string
	mainLine := true
	for depth := 1; depth > 0; {
		if s.text = skipSpace(s.text); s.text == "" {
			if err := s.nextLine(); err != nil {
				return err
			}
			continue
		}
		c := s.text[0]
		if isLetter(c) {
			key, s.text = span(s.text, isLetter)
			key = strings.ToUpper(key)
			continue
		}
		if c == '(' && startsRoot(s.text) {
			return s.stopAtNextGame()
		}
		s.text = s.text[1:]
		switch c {
		case '(':
			if depth++; depth > MaxNesting {
				s.fault = errNesting
			}
		case ')':
			depth--
			mainLine = false
		case '[':
			value, err := s.value()
			if err != nil {
				return err
			}
			if mainLine {
				s.found = append(s.found, property{key, value})
			}
			s.isGGF = s.isGGF || key == "GM" && strings.EqualFold(value, "othello")
		case ';':
		default:
			if s.fault == nil {
				s.fault = fmt.Errorf("unexpected %s outside brackets", quote(string(c)+s.text))
			}
		}
	}
	return nil
}

// value reads up to the closing bracket.
func (s *treeScanner) value() (string, error) {
	var value strings.Builder
	for {
		var plain string
		plain, s.text = span(s.text, func(c byte) bool { return c != ']' && (c != '\\' || s.isGGF) })
		if rest, closed := strings.CutPrefix(s.text, "]"); closed {
			if s.text = rest; value.Len() == 0 {
				return plain, nil
			}
			return value.String() + plain, nil
		}
		value.WriteString(plain)
		if len(s.text) > 1 {
			value.WriteByte(s.text[1])
			s.text = s.text[2:]
			continue
		}
		if s.text == "" { // else the line break is escaped
			value.WriteByte('\n')
		}
		if err := s.nextLine(); err != nil {
			return "", err
		}
	}
}

const missingTreeEnd = `it has no closing ")"`

func (s *treeScanner) nextLine() (err error) {
	if s.text, err = s.lines.next(); err != nil {
		return cutOff(err, missingTreeEnd)
	}
	if startsRoot(s.text) {
		return s.stopAtNextGame()
	}
	return nil
}

func (s *treeScanner) stopAtNextGame() error {
	s.lines.hold(s.text)
	return cutOff(io.EOF, missingTreeEnd)
}

// appendProperty writes KEY[value], unless the value is empty.
func appendProperty(out []byte, key, value string) []byte {
	if value == "" {
		return out
	}
	return append(append(append(append(out, key...), '['), value...), ']')
}
