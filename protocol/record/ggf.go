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

// GGF has no escapes, and its readers end a value at the first bracket or
// split a file at ";)", so such characters are written as in a URL.
var (
	ggfEscaper   = strings.NewReplacer("%", "%25", "[", "%5B", "]", "%5D", ";", "%3B", `\`, "%5C", "\n", "%0A", "\r", "%0D")
	ggfUnescaper = strings.NewReplacer("%25", "%", "%5B", "[", "%5D", "]", "%3B", ";", "%5C", `\`, "%0A", "\n", "%0D", "\r")
)

var ggfReasons = map[string]string{"r": ReasonResigned, "t": ReasonTime, "s": ReasonAgreed}

func ggfRecord(ps properties, variant board.Variant) (*Record, error) {
	start, err := ggfStart(ps, variant)
	if err != nil {
		return nil, err
	}
	r := newRecord(start)
	for _, p := range ps {
		switch p.key {
		case "B":
			err = r.playGGF(board.Black, p.value)
		case "W":
			err = r.playGGF(board.White, p.value)
		case "PB":
			r.Black = known(ggfUnescaper.Replace(p.value))
		case "PW":
			r.White = known(ggfUnescaper.Replace(p.value))
		case "PC":
			r.Site = known(ggfUnescaper.Replace(p.value))
		case "DT":
			r.Date = known(ggfUnescaper.Replace(p.value))
		}
		if err != nil {
			return nil, err
		}
	}
	for side, key := range [...]string{"TB", "TW"} {
		r.TimeControls[side] = parseGGFClock(cmp.Or(ps.get(key), ps.get("TI")))
	}
	margin, reason, _ := strings.Cut(strings.ToLower(ps.get("RE")), ":")
	if score, ok := parseNumber(margin); ok {
		komi, _ := parseNumber(ps.get("KM"))
		if reason != "" { // a forfeit is scored without it
			komi = 0
		}
		r.Stated = scoreResult(score+komi, start.Size())
		r.Stated.Reason = ggfReasons[reason]
	}
	return r, nil
}

func ggfStart(ps properties, variant board.Variant) (start board.Position, err error) {
	rules := board.Rules{Size: board.Size8, Variant: variant}
	kind := strings.ToLower(strings.TrimSpace(ps.get("TY")))
	if kind != "" {
		if rules.Variant = board.Standard; strings.Contains(kind, "a") {
			rules.Variant = board.Anti
		}
	}
	size, _ := span(strings.TrimLeft(kind, "sakbw"), isDigit)
	if size == "88" {
		return start, fmt.Errorf("the octagonal board, TY[%s], is not supported", size)
	}
	if rules.Size, err = parseSize(size, rules.Size); err != nil {
		return start, err
	}
	setup := strings.TrimSpace(ps.get("BO"))
	if setup == "" {
		return board.Initial(rules), nil
	}
	size, cells := span(setup, isDigit)
	if rules.Size, err = parseSize(size, rules.Size); err != nil {
		return start, err
	}
	if start, err = ParseBoard(cells, rules); err == nil && start.Size() != rules.Size {
		err = fmt.Errorf("BO says %s but holds a %s board", rules.Size, start.Size())
	}
	return start, err
}

// ParseNotedMove reads "move[/score[/seconds]]", as in GGF and NBoard's
// protocol. A score or time that is unreadable is left out.
func ParseNotedMove(text string) (board.Square, Note, error) {
	text, fields, _ := cutAt(text, '/')
	var note Note
	if fields != "" {
		score, seconds, _ := cutAt(fields, '/')
		note.Score, note.HasScore = parseNumber(score)
		note.Time = parseDuration(seconds)
	}
	move, err := ParseMove(strings.TrimSpace(text))
	return move, note, err
}

func (r *Record) playGGF(side board.Color, value string) error {
	move, note, err := ParseNotedMove(value)
	if err != nil {
		return err
	}
	return r.play(side, move, note)
}

// parseGGFClock reads "main/increment/extension". The extension is dropped: a
// side that needs it has already lost on time.
func parseGGFClock(text string) game.TimeControl {
	main, rest, _ := strings.Cut(text, "/")
	increment, _, _ := strings.Cut(rest, "/")
	main, _, _ = strings.Cut(main, ",")
	increment, _, _ = strings.Cut(increment, ",")
	return game.TimeControl{Main: parseDuration(main), Increment: parseDuration(increment)}
}

func formatGGFClock(tc game.TimeControl) string {
	if tc.Increment > 0 {
		return formatGGFDuration(tc.Main) + "/" + formatGGFDuration(tc.Increment)
	}
	return formatGGFDuration(tc.Main)
}

func formatGGFDuration(d time.Duration) string {
	if d < time.Minute || d%time.Second != 0 {
		return formatSeconds(d)
	}
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// appendGGF keeps to the keys that NBoard knows, since it refuses others.
func appendGGF(out []byte, r *Record) []byte {
	start := r.Game.Start()
	out = fmt.Appendf(out, "(;GM[Othello]PC[%s]", ggfEscaper.Replace(cmp.Or(r.Site, r.Event)))
	out = appendProperty(out, "DT", ggfEscaper.Replace(r.Date))
	out = fmt.Appendf(out, "PB[%s]PW[%s]RE[%s]", ggfEscaper.Replace(r.Black), ggfEscaper.Replace(r.White), ggfResult(r.Outcome()))
	if black, white := r.TimeControls[board.Black], r.TimeControls[board.White]; black == white {
		out = appendProperty(out, "TI", formatGGFClock(black))
	} else {
		out = appendProperty(appendProperty(out, "TB", formatGGFClock(black)), "TW", formatGGFClock(white))
	}
	size := strconv.Itoa(int(start.Size()))
	kind := size
	if start.Rules().Variant == board.Anti {
		kind += "a"
	}
	out = appendProperty(out, "TY", kind)
	out = appendProperty(out, "BO", size+" "+strings.ReplaceAll(start.String(), "X", "*"))
	for i, move := range r.Game.Moves() {
		out = appendUpperMove(append(out, "BW"[r.mover(i)], '['), move)
		note := r.Note(i)
		if note.HasScore || note.Time > 0 {
			out = append(out, '/')
		}
		if note.HasScore {
			out = append(out, formatScore(note.Score)...)
		}
		if note.Time > 0 {
			out = append(append(out, '/'), formatSeconds(note.Time)...)
		}
		out = append(out, ']')
	}
	return append(out, ";)\n"...)
}

func ggfResult(result Result) string {
	if result.Known != FullScore {
		return "?"
	}
	text := fmt.Sprintf("%+d.000", result.Score)
	for letter, reason := range ggfReasons {
		if reason == result.Reason {
			return text + ":" + letter
		}
	}
	return text
}
