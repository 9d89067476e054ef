package protocol

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"outflank/protocol/record"
)

var errLongLine = fmt.Errorf("the line is longer than %d MB", record.MaxLine>>20)

// lines yields each line without its ending. For one that is too long it yields
// errLongLine as soon as that is known, and goes on after it. Any other error is the last.
func lines(in io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		reader := bufio.NewReader(in)
		var line []byte
		for skipping := false; ; {
			piece, more, err := reader.ReadLine()
			switch {
			case errors.Is(err, io.EOF) && len(line) == 0:
				return
			case err != nil && !errors.Is(err, io.EOF):
				yield("", err)
				return
			case skipping:
				skipping = more
			case len(line)+len(piece) > record.MaxLine:
				if line, skipping = line[:0], more; !yield("", errLongLine) {
					return
				}
			case more:
				line = append(line, piece...)
			default:
				text := string(append(line, piece...))
				if line = line[:0]; !yield(strings.TrimPrefix(text, "\uFEFF"), nil) {
					return
				}
			}
		}
	}
}
