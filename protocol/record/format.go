package record

import (
	"fmt"
	"strings"
)

// Format is a kind of file.
type Format uint8

// The formats. Auto lets a Reader tell each record's format from its content;
// it and WTHOR cannot be written.
const (
	Auto Format = iota
	Transcript
	GGF
	PGN
	SGF
	OBF
	JSON
	WTHOR
)

var formatNames = [...]string{"auto", "transcript", "ggf", "pgn", "sgf", "obf", "json", "wthor"}

// String returns the name that ParseFormat reads.
func (f Format) String() string { return formatNames[f] }

// ParseFormat reads a format's name in any letter case.
func ParseFormat(name string) (Format, error) {
	for i, known := range formatNames {
		if strings.EqualFold(name, known) {
			return Format(i), nil
		}
	}
	return Auto, fmt.Errorf("unknown format %q: use one of %s", name, strings.Join(formatNames[1:], ", "))
}

// admits reports whether a Reader held to f takes a record found to be of
// another format. A transcript may begin with a board, and PGN needs no tags.
func (f Format) admits(found Format) bool {
	return f == Auto || f == found || f == Transcript && found == OBF || f == PGN && found == Transcript
}

// HoldsVariant reports whether the format tells anti-reversi from the standard game.
func (f Format) HoldsVariant() bool { return f == GGF || f == PGN || f == SGF || f == JSON }
