package record

import (
	"encoding/json"
	"fmt"
	"io"

	"outflank/engine/board"
)

// Writer writes records in one format. Each goes out in a single write, so a
// file is best given to it behind a bufio.Writer.
type Writer struct {
	// Assumed is the variant that the output will be read with. A format that
	// does not hold the variant refuses games of the other one.
	Assumed board.Variant

	out    io.Writer
	format Format
	buffer []byte
}

// NewWriter returns a Writer, or an error if the format cannot be written.
func NewWriter(out io.Writer, format Format) (*Writer, error) {
	if format == Auto || format >= WTHOR {
		return nil, fmt.Errorf("cannot write %s: use transcript, ggf, pgn, sgf, obf or json", format)
	}
	return &Writer{out: out, format: format}, nil
}

// Write writes one record. If the format cannot hold it, nothing is written,
// and the error is an *Error. Any other error is the output's.
func (w *Writer) Write(r *Record) error {
	if variant := r.Game.Start().Rules().Variant; variant != w.Assumed && !w.format.HoldsVariant() {
		return &Error{r.Source, fmt.Errorf("%s cannot say that the variant is %s: write ggf, pgn, sgf or json", w.format, variant)}
	}
	out := w.buffer[:0]
	switch w.format {
	case Transcript:
		out = appendTranscript(out, r)
	case GGF:
		out = appendGGF(out, r)
	case PGN:
		out = appendPGN(out, r)
	case SGF:
		out = appendSGF(out, r)
	case OBF:
		out = appendOBF(out, r)
	default:
		encoder := json.NewEncoder(w.out)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(r.JSON())
	}
	w.buffer = out
	_, err := w.out.Write(out)
	return err
}

// GGF returns the record as one line of GGF, without a line ending.
func (r *Record) GGF() string {
	line := appendGGF(nil, r)
	return string(line[:len(line)-1])
}
