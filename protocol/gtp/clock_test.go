package gtp

import (
	"testing"
	"time"

	"outflank/engine/game"
)

func TestUnround(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		told  time.Duration
		moves int
		own   game.Clock
		want  time.Duration
	}{
		"no clock of its own": {time.Second, 0, game.Clock{}, 500 * ms},
		"rounded down":        {0, 0, game.Clock{Left: 400 * ms, Running: true}, 400 * ms},
		"rounded up":          {time.Second, 0, game.Clock{Left: 700 * ms, Running: true}, 700 * ms},
		"own clock too high":  {time.Second, 0, game.Clock{Left: 2000 * ms, Running: true}, 500 * ms},
		"own clock too low":   {3 * time.Second, 0, game.Clock{Left: 700 * ms, Running: true}, 2500 * ms},
		"in another period":   {time.Second, 5, game.Clock{Left: 900 * ms, Running: true}, 500 * ms},
		"nothing left":        {0, 0, game.Clock{Left: time.Second, Running: true}, 0},
		"fraction cut off":    {0, 0, game.Clock{Left: 900 * ms, Running: true}, 400 * ms},
	} {
		if got := unround(c.told, c.moves, c.own); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
