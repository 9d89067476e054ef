package record

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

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
	errCutOff     = errors.New("the record is cut off")
)

// lines hands out a text a line at a time, and takes back what a parser did not use.
type lines struct {
	in     *bufio.Reader
	number int // of the line last returned
	// arrival is closed once the read that ready started is done with in.
	arrival chan struct{}

	held         string
	holding      bool
	heldErr      error
	unterminated bool
	skipping     bool // the rest of an overlong line is still to come
	afterCR      bool
	used         int // bytes taken for the current record
	ended        bool
	failure      error // why the input ended, if not at its end
}

func newLines(in io.Reader) *lines {
	return &lines{in: bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))}
}

// first returns the line on which a record may begin.
func (l *lines) first() (string, error) {
	l.used = 0
	return l.next()
}

// next returns a line without its ending, which is LF, CRLF or CR. With
// errLongLine it returns the beginning.
func (l *lines) next() (string, error) {
	if err := l.heldErr; err != nil {
		l.heldErr = nil
		return "", err
	}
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
		case l.ended && (line.Len() == 0 || l.failure != nil):
			return "", io.EOF
		case l.skipping:
			l.skipping = !complete
			continue
		case line.Len()+len(chunk) > MaxLine:
			l.number++
			l.skipping = !complete
			return line.String(), errLongLine
		}
		line.Write(chunk)
		if complete {
			l.number++
			l.used += line.Len() + 1
			l.unterminated = l.ended
			// Files joined by cat have byte-order marks in the middle, and DOS ends one with ^Z.
			return strings.TrimSuffix(strings.TrimPrefix(line.String(), "\uFEFF"), "\x1a"), nil
		}
	}
}

// chunk returns the next piece of a line, and waits only if none has arrived.
func (l *lines) chunk() (chunk []byte, complete bool) {
	if l.arrival != nil {
		<-l.arrival
		l.arrival = nil
	}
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

// holdError gives back an error of next.
func (l *lines) holdError(err error) { l.heldErr = err }

// endedInLine reports whether the line last returned had no ending.
func (l *lines) endedInLine() bool { return l.unterminated && !l.holding }

// patience is how long a parser waits for a line that may or may not belong to
// its record. The writer may itself be waiting, for an answer.
const patience = 500 * time.Millisecond

// nextIfSent returns the next line if it begins to arrive within wait.
func (l *lines) nextIfSent(wait time.Duration) (line string, ok bool) {
	if !l.holding && !l.ready(wait) {
		return "", false
	}
	line, err := l.next()
	l.holdError(err)
	return strings.TrimSpace(line), err == nil
}

func (l *lines) ready(wait time.Duration) bool {
	if l.arrival == nil {
		want := 1
		if head, _ := l.in.Peek(min(1, l.in.Buffered())); l.afterCR && string(head) == "\n" {
			want++
		}
		if l.ended || l.in.Buffered() >= want {
			return true
		}
		l.arrival = make(chan struct{})
		go func(arrival chan<- struct{}) {
			_, _ = l.in.Peek(want) // chunk meets any error again
			close(arrival)
		}(l.arrival)
	}
	select {
	case <-l.arrival:
		return true
	case <-time.After(wait):
		return false
	}
}

// cutOff words the error of next for a record that is not complete.
func cutOff(err error, missing string) error {
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: %s", errCutOff, missing)
	}
	return err
}
