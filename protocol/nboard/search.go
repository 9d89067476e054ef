package nboard

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/review"
	"outflank/protocol/driver"
)

// choose answers go. A search that a ping has ended gives no move: the game has gone on without it.
func (n *Dialect) choose(ctx context.Context) error {
	if ctx.Err() != nil {
		return nil
	}
	began := time.Now()
	limits := engine.Limits{Clock: n.clocks[n.d.Game.Position().Side()]}
	choice, err := n.d.Choose(ctx, n.d.Game, limits, n.reportSearch)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if choice.FromBook {
		n.reportBook(choice.Result)
	}
	n.d.Printf("=== %s/%.2f/%.3f\n", moveText(choice.Move()), choice.Best().Score.Discs(), time.Since(began).Seconds())
	return nil
}

func (n *Dialect) hint(ctx context.Context, count string) error {
	top, err := driver.ParseInt("the number of hints", cmp.Or(count, "1"), 1, math.MaxInt32)
	if err = cmp.Or(err, ctx.Err()); err != nil || n.d.Game.Position().Over() {
		return err
	}
	return n.withStatus("searching", func() error {
		_, err := n.d.Hint(ctx, top, engine.Limits{}, n.reportBook, n.reportSearch)
		return err
	})
}

// analyze scores each position of the game for Black, from the last to the first.
func (n *Dialect) analyze(ctx context.Context) error {
	var limits engine.Limits
	if n.d.Options().Limits.Depth == 0 {
		limits = review.DefaultLimits(n.d.Game.Position().Rules())
	}
	return n.withStatus("analyzing", func() error {
		for step, err := range review.Backwards(ctx, n.d, n.d.Game, n.d.Bound(limits)) {
			if err != nil {
				return err
			}
			n.d.Printf("analysis %d %.2f\n", step.Index, step.ForBlack(step.Best.Score).Discs())
		}
		return nil
	})
}

// maxLearnDepth keeps learning, which a ping must wait for, to a few seconds.
const maxLearnDepth = 16

func (n *Dialect) learn() {
	err := n.d.Learn(min(cmp.Or(n.d.Options().Limits.Depth, maxLearnDepth), maxLearnDepth))
	n.d.Print("learned\n") // which clears the status line, so any error follows
	n.complain(err)
}

// withStatus shows what the engine is doing, for commands whose answers have no end marker.
func (n *Dialect) withStatus(doing string, work func() error) error {
	n.d.Printf("status %s\n", doing)
	defer n.d.Print("status\n")
	return work()
}

func (n *Dialect) reportBook(r engine.Result) { n.d.Print(hintLines("book", r)) }

func (n *Dialect) reportSearch(r engine.Result) {
	n.d.Printf("%snodestats %d %.3f\n", hintLines("search", r), r.Nodes, r.Elapsed.Seconds())
}

func hintLines(source string, r engine.Result) string {
	var text strings.Builder
	for _, line := range r.Lines {
		if len(line.PV) == 0 {
			continue
		}
		text.WriteString(source + " ")
		for _, move := range line.PV {
			text.WriteString(moveText(move))
		}
		fmt.Fprintf(&text, " %.2f 0 %s\n", line.Score.Discs(), depthText(r))
	}
	return text.String()
}

// depthText is the same for all of a result's lines, since NBoard erases the
// earlier ones when it changes. So it claims only what holds for each.
func depthText(r engine.Result) string {
	proof := engine.Exact
	for _, line := range r.Lines {
		proof = min(proof, line.Proof)
	}
	switch proof {
	case engine.Exact:
		return "100%"
	case engine.Outcome:
		return "100%W"
	case engine.Probable:
		return fmt.Sprintf("%d@%d%%", r.Depth, r.Confidence)
	}
	return strconv.Itoa(r.Depth)
}

func moveText(move board.Square) string {
	if move == board.Pass || move == board.NoMove {
		return "PA"
	}
	return strings.ToUpper(move.String())
}
