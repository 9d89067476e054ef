package record

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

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
		word := move.String()
		if move == board.Pass {
			word = "--" // Edax writes "pass", but cannot read it
		}
		if number := (i+int(start.Side()))/2 + 1; r.mover(i) == board.Black {
			text.add(strconv.Itoa(number), ". ", word)
		} else if i == 0 {
			text.add("1... ", word)
		} else {
			text.add(word)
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
