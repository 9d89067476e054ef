package driver

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"go.uber.org/zap"
)

// maxMessage is the most bytes of an error message, which may quote a huge line.
const maxMessage = 300

// output writes replies whole, from any goroutine, and ends the session if it can't.
type output struct {
	mu   sync.Mutex
	w    io.Writer
	log  *zap.Logger
	fail context.CancelCauseFunc
}

// Print sends text to the client at once.
func (o *output) Print(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.log.Core().Enabled(zap.DebugLevel) {
		for line := range strings.Lines(text) {
			o.log.Debug("> " + strings.TrimSuffix(line, "\n"))
		}
	}
	if _, err := io.WriteString(o.w, text); err != nil {
		o.fail(err)
	}
}

// Printf is Print with a format.
func (o *output) Printf(format string, args ...any) { o.Print(fmt.Sprintf(format, args...)) }

// Message spells an error as one short line of printable ASCII, so that what it
// quotes of the client's text can't break the protocol.
func Message(err error) string {
	text := err.Error()
	if len(text) > maxMessage {
		text = text[:maxMessage/2] + "..." + text[len(text)-maxMessage/2:]
	}
	return ASCII(text)
}

// ASCII replaces all but printable ASCII by question marks.
func ASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, text)
}
