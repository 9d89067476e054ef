// Package view shows work to people: progress bars, times and figures.
package view

import (
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// IsTerminal reports whether a person is at the other end of file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// redrawEvery is also how long work must last before it gets a bar.
const redrawEvery = 250 * time.Millisecond

// Progress is a progress bar. It draws only on a terminal, and only for work
// that lasts. Any goroutine may call its methods.
type Progress struct {
	file *os.File
	done atomic.Int64

	mu    sync.Mutex
	bar   *progressbar.ProgressBar // nil off a terminal, and after Close
	label string
	shown bool
}

// NewProgress starts a bar on file for total steps, or a spinner if total is not
// positive. A nil file gets neither.
func NewProgress(file *os.File, label string, total int64) *Progress {
	p := &Progress{file: file, label: label}
	if IsTerminal(file) {
		p.bar = newBar(file, total)
		time.AfterFunc(redrawEvery, p.draw)
	}
	return p
}

func newBar(file *os.File, total int64) *progressbar.ProgressBar {
	if total <= 0 {
		total = -1
	}
	return progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(file), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
}

// Visible reports whether the bar is on a terminal.
func (p *Progress) Visible() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.bar != nil
}

// SetTotal turns a spinner into a bar.
func (p *Progress) SetTotal(total int64) {
	p.Aside(func() {
		if p.bar != nil {
			p.bar = newBar(p.file, total)
		}
	})
}

// Add counts finished steps.
func (p *Progress) Add(steps int) { p.done.Add(int64(steps)) }

// Describe replaces the label.
func (p *Progress) Describe(label string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.label = label
}

// Aside keeps the bar off the screen while write prints something else there.
func (p *Progress) Aside(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		_ = p.bar.Clear() // a bar that cannot be drawn is no reason to stop the work
		p.shown = false
	}
	write()
}

// Around returns a writer to file that keeps the bar out of its way.
func (p *Progress) Around(file *os.File) io.Writer {
	if !IsTerminal(file) {
		return file
	}
	return asideWriter{p, file}
}

type asideWriter struct {
	progress *Progress
	file     *os.File
}

func (w asideWriter) Write(text []byte) (n int, err error) {
	w.progress.Aside(func() { n, err = w.file.Write(text) })
	return n, err
}

// Close removes the bar. It may be called more than once.
func (p *Progress) Close() {
	p.Aside(func() { p.bar = nil })
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.bar.Describe(p.label)
		p.shown = p.bar.Set64(p.done.Load()) == nil
		time.AfterFunc(redrawEvery, p.draw)
	}
}
