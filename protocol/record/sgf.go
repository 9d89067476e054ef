package record

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"outflank/engine/board"
	"outflank/engine/game"
)

// SGF needs no escape for "[", but with one a line in a name cannot pass
// for the start of a game.
var sgfEscaper = strings.NewReplacer(`\`, `\\`, "]", `\]`, "[", `\[`, "\r\n", "\n", "\r", "\n")

// sgfBoard reads the squares of one game.
type sgfBoard struct {
	size board.Size
	// flipped is set for GoGui, to which row 1 is the bottom one.
	flipped bool
}

// move reads "f5", or column and row as letters like Go's "fe".
func (b sgfBoard) move(text string) (board.Square, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	if text == "" || text == "tt" {
		return board.Pass, nil
	}
	if len(text) == 2 && text[0]-'a' < byte(b.size) && text[1]-'a' < byte(b.size) {
		row := int(text[1] - 'a')
		if b.flipped {
			row = int(b.size) - 1 - row
		}
		return board.SquareAt(int(text[0]-'a'), row), nil
	}
	return ParseMove(text)
}

// fill sets a square, or the rectangle "corner:corner".
func (b sgfBoard) fill(p board.Position, area string, content board.Color) (board.Position, error) {
	first, last, _ := strings.Cut(area, ":")
	from, fromErr := b.move(first)
	to, toErr := b.move(cmp.Or(last, first))
	if fromErr != nil || toErr != nil || !b.size.Holds(from) || !b.size.Holds(to) {
		return p, fmt.Errorf("%s is not a square of the %s board", quote(area), b.size)
	}
	for row := min(from.Row(), to.Row()); row <= max(from.Row(), to.Row()); row++ {
		for col := min(from.Col(), to.Col()); col <= max(from.Col(), to.Col()); col++ {
			p = p.With(board.SquareAt(col, row), content)
		}
	}
	return p, nil
}

// setupContent returns what a set-up property puts on its squares.
func setupContent(key string) (content board.Color, ok bool) {
	switch key {
	case "AB":
		return board.Black, true
	case "AW":
		return board.White, true
	}
	return board.Vacant, key == "AE"
}

func (b sgfBoard) start(ps properties, variant board.Variant) (p board.Position, err error) {
	rules := board.Rules{Size: b.size, Variant: namedVariant(ps.get("RU"), variant)}
	p = board.Initial(rules)
	if ps.get("AB")+ps.get("AW")+ps.get("AE") != "" { // they list all discs
		p = board.NewPosition(rules, board.Board{}, board.Black)
	}
	firstMover := ""
	for _, property := range ps {
		content, isSetup := setupContent(property.key)
		switch {
		case property.key == "B" || property.key == "W":
			firstMover = cmp.Or(firstMover, property.key)
		case !isSetup || property.value == "":
		case firstMover != "":
			return p, errors.New("discs are set up in the middle of the game")
		default:
			if p, err = b.fill(p, property.value, content); err != nil {
				return p, err
			}
		}
	}
	if p == board.Initial(rules) {
		firstMover = "B"
	}
	if side := cmp.Or(ps.get("PL"), firstMover); strings.EqualFold(side, "W") || side == "2" {
		p = p.WithSide(board.White)
	}
	return p, nil
}

func sgfRecord(ps properties, variant board.Variant) (*Record, error) {
	size, err := parseSize(ps.get("SZ"), board.Size8)
	if err != nil {
		return nil, err
	}
	b := sgfBoard{size, strings.Contains(strings.ToLower(ps.get("AP")), "gogui")}
	start, err := b.start(ps, variant)
	if err != nil {
		return nil, err
	}
	r := newRecord(start)
	for _, p := range ps {
		if err := r.readSGFMove(b, p); err != nil {
			return nil, err
		}
	}
	r.Black, r.White = known(ps.get("PB")), known(ps.get("PW"))
	r.Event, r.Site, r.Date = known(ps.get("EV")), known(ps.get("PC")), known(ps.get("DT"))
	clock := game.TimeControl{Main: parseDuration(ps.get("TM"))}
	if increment, ok := strings.CutSuffix(strings.ToLower(ps.get("OT")), " fischer"); ok {
		clock.Increment = parseDuration(increment)
	}
	r.TimeControls = [2]game.TimeControl{clock, clock}
	r.Stated = parseSGFResult(ps.get("RE"), size)
	return r, nil
}

// readSGFMove takes a property that is a move or a note on the last one.
func (r *Record) readSGFMove(b sgfBoard, p property) error {
	if side := strings.Index("BW", p.key); side >= 0 && len(p.key) == 1 {
		move, err := b.move(p.value)
		if err != nil {
			return err
		}
		return r.play(board.Color(side), move, Note{})
	}
	last := len(r.Game.Moves()) - 1
	if last < 0 {
		return nil
	}
	note := r.Note(last)
	switch p.key {
	case "V":
		note.Score, note.HasScore = parseNumber(p.value)
		note.Score = forBlack(note.Score, r.mover(last))
	case "MT":
		note.Time = parseDuration(p.value)
	case "C":
		note.Comment = p.value
	}
	r.Annotate(note)
	return nil
}

// forBlack turns the mover's score into Black's, or back.
func forBlack(score float64, mover board.Color) float64 {
	if mover == board.White {
		return 0 - score // never a negative zero
	}
	return score
}

func parseSGFResult(text string, size board.Size) Result {
	winner, margin, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "+")
	sign := 1
	switch winner {
	case "0", "draw":
		return winnerResult(0)
	case "w":
		sign = -1
	case "b":
	default:
		return Result{}
	}
	if discs, ok := parseNumber(margin); ok {
		return scoreResult(float64(sign)*discs, size)
	}
	result := winnerResult(sign)
	if strings.HasPrefix(margin, "r") {
		result.Reason = ReasonResigned
	} else if strings.HasPrefix(margin, "t") {
		result.Reason = ReasonTime
	}
	return result
}

func formatSGFResult(result Result) string {
	winner := [...]string{"B+", "W+"}[result.winner()]
	switch {
	case result.Known == NoResult:
		return "Void"
	case result.Score == 0:
		return "0"
	case result.Known == FullScore:
		return winner + strconv.Itoa(max(result.Score, -result.Score))
	case result.Reason == ReasonResigned:
		return winner + "R"
	case result.Reason == ReasonTime:
		return winner + "T"
	}
	return winner
}

// appendSGF spells squares as Edax and Cassio do. A pass that the next move
// implies is left out, because Edax loses a game that has one.
func appendSGF(out []byte, r *Record) []byte {
	start := r.Game.Start()
	out = fmt.Appendf(out, "(;FF[4]GM[2]CA[UTF-8]SZ[%d]RU[%s]", int(start.Size()), start.Rules().Variant)
	for _, p := range [...]property{{"EV", r.Event}, {"PC", r.Site}, {"DT", r.Date}, {"PB", r.Black}, {"PW", r.White}} {
		out = appendProperty(out, p.key, sgfEscaper.Replace(p.value))
	}
	if clock := r.TimeControls[board.Black]; clock == r.TimeControls[board.White] && clock != (game.TimeControl{}) {
		out = appendProperty(out, "TM", formatSeconds(clock.Main))
		if clock.Increment > 0 {
			out = appendProperty(out, "OT", formatSeconds(clock.Increment)+" fischer")
		}
	}
	out = appendProperty(out, "RE", formatSGFResult(r.Outcome()))
	for side, key := range [...]string{"AB", "AW"} {
		for _, square := range start.Size().Squares(start.Discs(board.Color(side))) {
			out, key = appendProperty(out, key, square.String()), ""
		}
	}
	if start.Empties() == start.Size().Cells() { // without any set-up it would be the usual start
		out = appendProperty(out, "AE", "a1")
	}
	out = append(out, 'P', 'L', '[', "BW"[start.Side()], ']')
	for i, move := range r.Game.Moves() {
		square, note := move.String(), r.Note(i)
		if move == board.Pass {
			if note == (Note{}) && i < len(r.Game.Moves())-1 {
				continue
			}
			square = "PA"
		}
		out = appendProperty(append(out, ';', "BW"[r.mover(i)]), "", square)
		if note.HasScore {
			out = appendProperty(out, "V", formatScore(forBlack(note.Score, r.mover(i))))
		}
		if note.Time > 0 {
			out = appendProperty(out, "MT", formatSeconds(note.Time))
		}
		if note.Comment != "" {
			out = appendProperty(out, "C", sgfEscaper.Replace(note.Comment))
		}
	}
	return append(out, ")\n"...)
}
