package game

import "time"

// TimeControl says how much time a side gets. The zero value is no limit.
type TimeControl struct {
	Main      time.Duration
	Increment time.Duration // added after each move
	// Once Main is used up, every PeriodMoves moves must be made within Period.
	Period      time.Duration
	PeriodMoves int
}

// Clock is one side's clock. The zero value is no clock.
type Clock struct {
	TimeControl
	// Left is what remains of the main time or, in overtime, of the period.
	Left time.Duration
	// MovesLeft is how many moves are due within Left; 0 during the main time.
	MovesLeft int
	// Running tells a clock that has run down from no clock at all.
	Running bool
}

// NewClock returns a full clock.
func NewClock(tc TimeControl) Clock {
	return Clock{TimeControl: tc, Left: tc.Main, Running: tc != TimeControl{}}
}

// Available returns the longest that the next move may take.
func (c Clock) Available() time.Duration {
	if c.MovesLeft == 0 && c.PeriodMoves > 0 {
		return c.Left + c.Period
	}
	return c.Left
}

// Spend charges one move, and reports whether it was made in time.
func (c *Clock) Spend(used time.Duration) (inTime bool) {
	if !c.Running {
		return true
	}
	inTime = used <= c.Available()
	if c.MovesLeft == 0 && c.PeriodMoves > 0 && used > c.Left {
		c.Left, c.MovesLeft = c.Left+c.Period, c.PeriodMoves
	}
	c.Left = max(c.Left-used, 0) + c.Increment
	if c.MovesLeft > 0 {
		if c.MovesLeft--; c.MovesLeft == 0 {
			c.Left, c.MovesLeft = c.Period, c.PeriodMoves
		}
	}
	return inTime
}
