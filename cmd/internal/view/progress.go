// Package view shows results to people: tables, figures and progress bars.
package view

import (
	"os"
	"sync"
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
	mu    sync.Mutex
	bar   *progressbar.ProgressBar // nil off a terminal, and after Close
	timer *time.Timer
	label string
	done  int64
	shown bool
}

// NewProgress starts a bar on file for total steps, or a spinner if total is not positive.
func NewProgress(file *os.File, label string, total int64) *Progress {
	p := &Progress{label: label}
	if !IsTerminal(file) {
		return p
	}
	if total <= 0 {
		total = -1
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.bar = progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(file), progressbar.OptionSetWidth(20), progressbar.OptionShowCount(),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	p.timer = time.AfterFunc(redrawEvery, p.draw)
	return p
}

// Add counts finished steps.
func (p *Progress) Add(steps int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done += int64(steps)
}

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
	p.hide()
	write()
}

// Close removes the bar. It may be called more than once.
func (p *Progress) Close() {
	p.Aside(func() { p.bar = nil })
}

// A bar that cannot be drawn is no reason to stop the work, so draw and hide drop errors.

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		p.bar.Describe(p.label)
		_ = p.bar.Set64(p.done)
		p.shown = true
		p.timer.Reset(redrawEvery)
	}
}

func (p *Progress) hide() {
	if p.shown {
		_ = p.bar.Clear()
		p.shown = false
	}
}
