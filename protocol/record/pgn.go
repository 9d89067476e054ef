package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"outflank/engine/board"
	"outflank/engine/game"
)

// PGN itself escapes only the first two; a tag has to stay on one line.
var (
	pgnEscaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	pgnUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\r`, "\r")
)

const pgnTimeForfeit = "time forfeit"

func isTagNameByte(c byte) bool { return isAlphanumeric(c) || c == '_' }

func startsPGN(line string) bool {
	rest, ok := strings.CutPrefix(line, "[")
	name, rest := span(skipSpace(rest), isTagNameByte)
	return ok && name != "" && (rest == "" || strings.HasPrefix(skipSpace(rest), `"`))
}

// cutTag reads `[Name "value"]`, and lets bare quotes in the value pass.
func cutTag(line string) (tag property, rest string, err error) {
	name, rest := span(skipSpace(line[1:]), isTagNameByte)
	value := strings.TrimPrefix(skipSpace(rest), `"`)
	for i := 0; i < len(value); i++ {
		switch value[i] {
		case '\\':
			i++
		case '"':
			if rest, ok := strings.CutPrefix(skipSpace(value[i+1:]), "]"); ok {
				return property{strings.ToLower(name), pgnUnescaper.Replace(value[:i])}, skipSpace(rest), nil
			}
		}
	}
	return tag, "", fmt.Errorf("the tag %s is not closed", quote(name))
}

// readPGN reads the game whose first tag is on line. Whatever is wrong with
// it, all of it is taken.
func readPGN(lines *lines, line string, defaults Defaults) (*Record, error) {
	tags, line, fault := readTags(lines, line)
	record, err := pgnRecord(tags, defaults)
	m := movetext{record: record, fault: cmp.Or(fault, err), isPGN: true}
	for {
		if startsPGN(line) && (!m.inComment || strings.HasSuffix(line, `"]`)) || startsRoot(line) || !m.open() && startsJSON(line) {
			lines.hold(line)
			break
		}
		if rest := skipSpace(m.read(line)); m.closed {
			if startsPGN(rest) {
				lines.hold(rest)
			}
			break
		}
		if line, err = lines.next(); errors.Is(err, io.EOF) {
			// The closing result is optional, so only these signs tell.
			empty := len(record.Game.Moves()) == 0 && tags.get("fen") == ""
			early := lines.endedInLine() && record.Stated.Known != NoResult && !record.Game.Position().Over()
			if m.fault == nil && (empty || early) {
				return nil, cutOff(err, "the file ends before the game does")
			}
			break
		} else if err != nil {
			return nil, cmp.Or(m.fault, err)
		}
		line = strings.TrimSpace(line)
	}
	return m.finish()
}

// readTags returns the tags, and the text after them.
func readTags(lines *lines, line string) (tags properties, rest string, fault error) {
	hasEvent := false
	for line == "" || line[0] == '[' {
		if line == "" {
			next, err := lines.next()
			if err != nil {
				lines.holdError(err)
				break
			}
			line = strings.TrimSpace(next)
			continue
		}
		tag, rest, err := cutTag(line)
		if tag.key == "event" {
			if hasEvent { // the last game had no moves
				break
			}
			hasEvent = true
		}
		tags, line, fault = append(tags, tag), rest, cmp.Or(fault, err)
	}
	return tags, line, fault
}

// pgnRecord returns a record to play on even with an error.
func pgnRecord(tags properties, defaults Defaults) (*Record, error) {
	rules := board.Rules{Variant: namedVariant(tags.get("variant"), defaults.Rules.Variant)}
	var start board.Position
	var err error
	if fen := tags.get("fen"); fen != "" {
		start, err = ParseBoard(fen, rules)
	} else if rules.Size, err = parseSize(cmp.Or(tags.get("size"), tags.get("boardsize")), board.Size8); err == nil {
		start = board.Initial(rules)
	}
	if err != nil {
		return newRecord(defaults.Start), err
	}
	r := newRecord(start)
	r.Black, r.White = known(tags.get("black")), known(tags.get("white"))
	r.Event, r.Site, r.Date = known(tags.get("event")), known(tags.get("site")), known(tags.get("date"))
	for side, key := range [...]string{"blacktimecontrol", "whitetimecontrol"} {
		main, increment, _ := strings.Cut(cmp.Or(tags.get(key), tags.get("timecontrol")), "+")
		r.TimeControls[side] = game.TimeControl{Main: parseDuration(main), Increment: parseDuration(increment)}
	}
	r.Stated, _ = parsePGNResult(tags.get("result"), start.Rules())
	switch reason := tags.get("termination"); strings.ToLower(reason) {
	case "normal", "unterminated":
	case pgnTimeForfeit:
		r.Stated.Reason = ReasonTime
	default:
		r.Stated.Reason = reason
	}
	return r, nil
}

// parsePGNResult reads a winner or the disc counts, Black's first.
func parsePGNResult(text string, rules board.Rules) (Result, bool) {
	first, second, _ := strings.Cut(text, "-")
	if first == "1/2" && second == "1/2" {
		return winnerResult(0), true
	}
	black, blackErr := strconv.ParseUint(first, 10, 7)
	white, whiteErr := strconv.ParseUint(second, 10, 7)
	switch {
	case blackErr != nil || whiteErr != nil:
		return Result{}, false
	case black+white == 1:
		return winnerResult(int(black) - int(white)), true
	}
	return discsResult(int(black), int(white), rules), true
}

// parsePGNComment takes the commands [%score DISCS] and [%emt H:MM:SS] out of a comment.
func parsePGNComment(text string) (note Note) {
	score, text := cutPGNCommand(text, "[%score ")
	elapsed, text := cutPGNCommand(text, "[%emt ")
	note.Score, note.HasScore = parseNumber(score)
	note.Time, note.Comment = parseDuration(elapsed), strings.TrimSpace(text)
	return note
}

func cutPGNCommand(text, opening string) (value, rest string) {
	before, after, _ := strings.Cut(text, opening)
	value, after, found := strings.Cut(after, "]")
	if !found {
		return "", text
	}
	return value, before + after
}
