package problem

import (
	"bufio"
	"errors"

	"outflank/cmd/internal/view"
	"outflank/protocol/record"
)

// Format spells answers: Table or JSON.
type Format interface {
	Heading(file string) string
	Row(Answer) []byte
	Summary(*Totals, view.Cost) []byte
}

// Printer writes answers and keeps their totals.
type Printer struct {
	out      *bufio.Writer
	format   Format
	complain func(error)
	cost     func() view.Cost
	totals   Totals
	file     string // of the last heading
}

// NewPrinter returns a Printer that passes errors and disagreements to complain.
func NewPrinter(out *bufio.Writer, format Format, complain func(error)) *Printer {
	return &Printer{out: out, format: format, complain: complain, cost: view.Stopwatch()}
}

// Row is an answer that is ready to print.
type Row struct {
	answer Answer
	text   []byte
}

// Prepare does the part of printing that many goroutines may do at once.
func (p *Printer) Prepare(a Answer) Row { return Row{a, p.format.Row(a)} }

// Print writes a row, under a heading if it is the first of its file.
func (p *Printer) Print(row Row) error {
	a := row.answer
	p.totals.Add(a)
	if len(row.text) > 0 && a.Source.File != p.file {
		p.file = a.Source.File
		row.text = append([]byte(p.format.Heading(p.file)), row.text...)
	}
	_, err := p.out.Write(row.text)
	if a.Disagreement != "" {
		a.Err = errors.New(a.Disagreement)
	}
	if a.Err != nil {
		err = p.Flush() // so that the message comes in its place on a screen
		p.complain(&record.Error{Source: a.Source, Err: a.Err})
	}
	return err
}

// Flush writes out the rows printed so far.
func (p *Printer) Flush() error { return p.out.Flush() }

// PrintSummary writes the totals.
func (p *Printer) PrintSummary() error {
	_, _ = p.out.Write(p.format.Summary(&p.totals, p.cost())) // Flush repeats any error
	return p.Flush()
}
