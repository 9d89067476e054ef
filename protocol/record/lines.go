package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input. A record that passes one is refused, and reading goes on after it.
const (
	MaxLine    = 4 << 20 // bytes in a line
	MaxRecord  = 4 << 20 // bytes in a record of several lines
	MaxNesting = 1000    // variations inside one another
)

var (
	errLongLine   = fmt.Errorf("the line is longer than %d MB", MaxLine>>20)
	errLongRecord = fmt.Errorf("the record is longer than %d MB", MaxRecord>>20)
	errNesting    = fmt.Errorf("brackets are nested more than %d deep", MaxNesting)
)

// lines hands out a text a line at a time, and takes back what a parser did not use.
type lines struct {
	in     *bufio.Reader
	number int // of the line last returned
	// live is set if the writer may be waiting for an answer before it sends more.
	live bool

	held     string
	holding  bool
	skipping bool // the rest of an overlong line is still to come
	afterCR  bool
	used     int // bytes taken for the current record
	ended    bool
	failure  error // why the input ended, if not at its end
}

func newLines(in io.Reader, live bool) *lines {
	return &lines{in: bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop))), live: live}
}

// first returns the line on which a record may begin.
func (l *lines) first() (string, error) {
	l.used = 0
	return l.next()
}

// next returns a line without its ending, which is LF, CRLF or CR.
func (l *lines) next() (string, error) {
	if l.holding {
		l.holding = false
		return l.held, nil
	}
	if l.used > MaxRecord {
		return "", errLongRecord
	}
	var line strings.Builder
	for {
		chunk, complete := l.chunk()
		switch {
		case l.ended && line.Len() == 0:
			return "", io.EOF
		case l.skipping:
			l.skipping = !complete
			continue
		case line.Len()+len(chunk) > MaxLine:
			l.number++
			l.skipping = !complete
			return "", errLongLine
		}
		line.Write(chunk)
		if complete {
			l.number++
			l.used += line.Len() + 1
			// Files joined by cat have byte-order marks in the middle, and DOS ends one with ^Z.
			return strings.TrimSuffix(strings.TrimPrefix(line.String(), "\uFEFF"), "\x1a"), nil
		}
	}
}

// chunk returns the next piece of a line, and waits only if none has arrived.
func (l *lines) chunk() (chunk []byte, complete bool) {
	if l.ended {
		return nil, true
	}
	if _, err := l.in.Peek(1); err != nil {
		if l.ended = true; !errors.Is(err, io.EOF) {
			l.failure = err
		}
		return nil, true
	}
	chunk, _ = l.in.Peek(l.in.Buffered())
	if l.afterCR && chunk[0] == '\n' {
		l.afterCR = false
		_, _ = l.in.Discard(1)
		return nil, false
	}
	chunk, _, complete = bytes.Cut(chunk, []byte{'\n'})
	chunk, _, l.afterCR = bytes.Cut(chunk, []byte{'\r'})
	taken := len(chunk)
	if complete = complete || l.afterCR; complete {
		taken++
	}
	_, _ = l.in.Discard(taken) // never fails for buffered bytes
	return chunk, complete
}

// hold gives back the line last returned, or the end of it.
func (l *lines) hold(text string) { l.held, l.holding = text, true }

// ready reports whether a parser may look at another line without risking that
// it and the writer wait for each other.
func (l *lines) ready() bool {
	waiting, _ := l.in.Peek(l.in.Buffered())
	if l.afterCR {
		waiting = bytes.TrimPrefix(waiting, []byte{'\n'})
	}
	return !l.live || l.holding || bytes.ContainsAny(waiting, "\r\n")
}

// cutOff words the error of next for a record that is not complete.
func cutOff(err error, missing string) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("the record is cut off: %s", missing)
	}
	return err
}
