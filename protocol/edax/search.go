package edax

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"outflank/engine"
	"outflank/protocol/driver"
)

func (c *Console) moverLimits() engine.Limits {
	return c.limits(c.d.Options(), c.spent[c.d.Game.Position().Side()])
}

// table frames the rows that fill prints, unless the console is quiet.
func (c *Console) table(fill func() error) error {
	if !c.Quiet() {
		c.d.Print(header + consoleRule)
		defer c.d.Print(consoleRule)
	}
	return fill()
}

func (c *Console) printBest(r engine.Result) {
	c.d.Print(c.row(c.d.Game.Position().Side(), r, r.Best()) + "\n")
}

// move answers go.
func (c *Console) move(ctx context.Context) error {
	if c.d.Game.Position().Over() {
		c.d.Print(gameOver)
		return nil
	}
	c.lastMove = time.Now() // the wait for the command is not the engine's
	var choice driver.Choice
	err := c.table(func() (err error) {
		var report func(engine.Result)
		if c.verbosity > 1 {
			report = c.printBest
		}
		choice, err = c.d.Choose(ctx, c.d.Game, c.moverLimits(), report)
		if err == nil && !c.Quiet() && (report == nil || choice.FromBook) {
			c.printBest(choice.Result)
		}
		return err
	})
	if err != nil {
		return err
	}
	c.d.Printf("\nEdax plays %s\n", moveText(choice.Move()))
	return c.play(choice.Move())
}

// hint prints book moves as rows like the others, since scripts can read no other kind.
func (c *Console) hint(ctx context.Context, count string) error {
	top, err := driver.ParseInt("the number of hints", cmp.Or(count, "1"), 1, math.MaxInt32)
	position := c.d.Game.Position()
	if err != nil || position.Over() {
		return err
	}
	return c.table(func() error {
		if position.MustPass() {
			return nil
		}
		var hints []engine.Result
		add := func(r engine.Result) {
			for _, line := range r.Lines {
				r.Lines = []engine.Line{line}
				hints = append(hints, r)
			}
		}
		searched, err := c.d.Hint(ctx, top, c.moverLimits(), add, nil)
		add(searched)
		slices.SortStableFunc(hints, func(a, b engine.Result) int { return cmp.Compare(b.Best().Score, a.Best().Score) })
		for _, hint := range hints {
			c.printBest(hint)
		}
		return err
	})
}
