package record

import (
	"encoding/json"
	"fmt"
	"io"
)

// Writer writes records in one format. Each goes out in a single write, so a
// file is best given to it behind a bufio.Writer.
type Writer struct {
	out    io.Writer
	format Format
	buffer []byte
}

// NewWriter returns a Writer, or an error if the format cannot be written.
func NewWriter(out io.Writer, format Format) (*Writer, error) {
	if format == Auto || format == WTHOR {
		return nil, fmt.Errorf("cannot write %s: use transcript, ggf, pgn, sgf, obf or json", format)
	}
	return &Writer{out: out, format: format}, nil
}

// Write writes one record.
func (w *Writer) Write(r *Record) error {
	switch w.format {
	case Transcript:
		w.buffer = appendTranscript(w.buffer[:0], r)
	case GGF:
		w.buffer = appendGGF(w.buffer[:0], r)
	case OBF:
		w.buffer = appendOBF(w.buffer[:0], r)
	case JSON:
		return json.NewEncoder(w.out).Encode(r.JSON())
	default:
		return fmt.Errorf("cannot write %s", w.format)
	}
	_, err := w.out.Write(w.buffer)
	return err
}

// GGF returns the record as one line of GGF, without a line ending.
func (r *Record) GGF() string {
	line := appendGGF(nil, r)
	return string(line[:len(line)-1])
}
