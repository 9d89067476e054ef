package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// PGN itself escapes only the first two; a tag has to stay on one line.
var (
	pgnEscaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	pgnUnescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, "\n", `\r`, "\r")
)

const pgnTimeForfeit = "time forfeit"

func isTagNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }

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

func formatPGNResult(result Result, rules board.Rules) string {
	switch result.Known {
	case NoResult:
		return "*"
	case WinnerOnly:
		return [...]string{"1-0", "0-1"}[result.winner()]
	}
	lead := result.Score
	if rules.Variant == board.Anti {
		lead = -lead
	}
	black := (rules.Size.Cells() + lead) / 2
	return fmt.Sprintf("%d-%d", black, black-lead)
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

// pgnCommentEscaper replaces what would end a comment or pass for a command:
// PGN has no escapes there.
var pgnCommentEscaper = strings.NewReplacer("{", "(", "}", ")", "[%", "[ %", "\n", " ", "\r", " ")

func formatPGNComment(note Note) string {
	var parts []string
	if note.HasScore {
		parts = append(parts, "[%score "+formatScore(note.Score)+"]")
	}
	if note.Time > 0 {
		seconds := formatSeconds(note.Time % time.Minute)
		if note.Time%time.Minute < 10*time.Second {
			seconds = "0" + seconds
		}
		parts = append(parts, fmt.Sprintf("[%%emt %d:%02d:%s]", note.Time/time.Hour, note.Time%time.Hour/time.Minute, seconds))
	}
	if note.Comment != "" {
		parts = append(parts, pgnCommentEscaper.Replace(note.Comment))
	}
	text := strings.Join(parts, " ")
	if startsJSON("{" + text) {
		text = "- " + text
	}
	return "{" + text + "}"
}

func formatPGNClock(tc game.TimeControl) string {
	switch {
	case tc.Increment > 0:
		return formatSeconds(tc.Main) + "+" + formatSeconds(tc.Increment)
	case tc.Main > 0:
		return formatSeconds(tc.Main)
	}
	return ""
}

// appendTag writes a tag, unless its value is empty.
func appendTag(out []byte, name, value string) []byte {
	if value == "" {
		return out
	}
	return append(out, "["+name+` "`+pgnEscaper.Replace(value)+"\"]\n"...)
}

func appendPGN(out []byte, r *Record) []byte {
	start, outcome := r.Game.Start(), r.Outcome()
	result := formatPGNResult(outcome, start.Rules())
	out = appendTag(out, "Event", cmp.Or(r.Event, "?"))
	out = appendTag(out, "Site", cmp.Or(r.Site, "?"))
	out = appendTag(out, "Date", cmp.Or(r.Date, "????.??.??"))
	out = appendTag(out, "Black", cmp.Or(r.Black, "?"))
	out = appendTag(out, "White", cmp.Or(r.White, "?"))
	out = appendTag(out, "Result", result)
	out = appendTag(out, "Variant", start.Rules().Variant.String())
	if !r.hasUsualStart() {
		out = appendTag(out, "FEN", edaxFEN(start))
	}
	if black, white := r.TimeControls[board.Black], r.TimeControls[board.White]; black == white {
		out = appendTag(out, "TimeControl", formatPGNClock(black))
	} else {
		out = appendTag(appendTag(out, "BlackTimeControl", formatPGNClock(black)), "WhiteTimeControl", formatPGNClock(white))
	}
	if outcome.Reason == ReasonTime {
		outcome.Reason = pgnTimeForfeit
	}
	out = append(appendTag(out, "Termination", outcome.Reason), '\n')

	text := wrapper{out: out}
	for i, move := range r.Game.Moves() {
		if number := (i+int(start.Side()))/2 + 1; r.mover(i) == board.Black {
			text.add(strconv.Itoa(number), ". ", move.String())
		} else if i == 0 {
			text.add("1... ", move.String())
		} else {
			text.add(move.String())
		}
		if note := r.Note(i); note != (Note{}) {
			text.add(formatPGNComment(note))
		}
	}
	text.add(result)
	return append(text.out, "\n\n"...)
}

// wrapper joins words into lines.
type wrapper struct {
	out    []byte
	column int
}

// add writes the parts as one word.
func (w *wrapper) add(parts ...string) {
	const width = 79
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	if w.column > 0 && w.column+1+length > width {
		w.out, w.column = append(w.out, '\n'), 0
	} else if w.column > 0 {
		w.out, w.column = append(w.out, ' '), w.column+1
	}
	for _, part := range parts {
		w.out = append(w.out, part...)
	}
	w.column += length
}
