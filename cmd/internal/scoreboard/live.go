package scoreboard

import (
	"fmt"
	"os"

	"outflank/cmd/internal/view"
	"outflank/protocol/match"
)

// Live is the match.Observer that shows forfeits and warnings and, on a
// terminal, a progress bar with the running score.
type Live struct {
	*view.Progress
	out *os.File
}

// NewLive starts a bar for so many games, or a spinner if that is 0. The caller closes it.
func NewLive(out *os.File, games int) Live {
	return Live{view.NewProgress(out, "playing", int64(games)), out}
}

// Played moves the bar on.
func (l Live) Played(entry match.Entry, s match.Summary) {
	if entry.Reason != match.ReasonFinished {
		l.Warn(fmt.Sprintf("game %d: %s forfeits (%s): %s", entry.Game, entry.Loser(), entry.Reason, entry.Fault))
	}
	l.Add(1)
	l.Describe(fmt.Sprintf("+%d =%d -%d  Elo %s%s", s.Wins, s.Draws, s.Losses, elo(s), optional("  LLR %.2f", s.LLR, "")))
}

// Warn prints a line above the bar.
func (l Live) Warn(text string) {
	l.Aside(func() { fmt.Fprintln(l.out, "outflank:", text) })
}
