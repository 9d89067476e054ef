package edax

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/driver"
)

// Settings are those of Edax's options that no other dialect has.
type Settings struct {
	verbosity   int
	width       int
	alpha, beta int
	mode        mode
	gameTime    time.Duration
}

// DefaultSettings are Edax's.
func DefaultSettings() Settings {
	return Settings{verbosity: 1, width: 80, alpha: -maxScore, beta: maxScore, mode: manual}
}

const (
	maxScore     = 64
	defaultLevel = 21
	maxLevel     = 60
)

// mode says which sides the engine moves for without being asked.
type mode int

const (
	asWhite mode = iota
	asBlack
	asBoth
	manual
)

func (m mode) plays(side board.Color) bool {
	return m == asBoth || m == asWhite && side == board.White || m == asBlack && side == board.Black
}

var errUnknownOption = errors.New("unknown option")

// setSwitch applies an option that takes no value, and reports whether name is one.
func (s *Settings) setSwitch(name string) bool {
	switch name {
	case "q":
		s.verbosity = 0
	case "vv":
		s.verbosity = 2
	case "cpu", "info", "edax":
	default:
		return false
	}
	return true
}

// set applies an option that takes a value. After an error the settings are of no use.
func (s *Settings) set(opts *driver.Options, name, value string) (err error) {
	number := func(low, high int) (n int) {
		n, err = driver.ParseInt(name, value, low, high)
		return n
	}
	switch name {
	case "l", "level":
		level := number(0, maxLevel)
		opts.Limits.Depth, opts.Limits.SolveFrom = max(level, 1), driver.SolveFrom(level)
	case "n", "n-tasks":
		opts.Threads = number(1, engine.MaxThreads)
	case "h", "hash-table-size":
		const entryBytes = 27 // with the smaller tables that Edax keeps beside the main one
		opts.HashMB = int(max(int64(entryBytes)<<number(0, 35)>>20, 1))
	case "verbose":
		s.verbosity = number(0, 4)
	case "width":
		s.width = number(3, 1000)
	case "alpha":
		s.alpha = number(-math.MaxInt16, math.MaxInt16)
	case "beta":
		s.beta = number(-math.MaxInt16, math.MaxInt16)
	case "m", "mode":
		s.mode = mode(number(int(asWhite), int(manual)))
	case "move-time":
		s.gameTime = 0
		opts.Limits.MoveTime, err = parseTime(name, value)
	case "t", "game-time":
		opts.Limits.MoveTime = 0
		s.gameTime, err = parseTime(name, value)
	case "book-usage":
		opts.OwnBook, err = parseOnOff(name, value)
	case "seed":
		opts.Seed = uint64(number(0, math.MaxInt))
	case "eval-file", "book-file", "book-randomness", "ponder", "auto-store", "noise",
		"name", "echo", "game-file", "ui-log-file", "search-log-file":
		// These name Edax's own files, or change nothing that a script can read.
	default:
		return errUnknownOption
	}
	return err
}

// parseTime reads [[hours:]minutes:]seconds.
func parseTime(what, text string) (total time.Duration, err error) {
	if strings.Count(text, ":") > 2 {
		return 0, fmt.Errorf("%s must be [[hours:]minutes:]seconds, not %q", what, text)
	}
	for part := range strings.SplitSeq(text, ":") {
		seconds, err := driver.ParseTime(what, part, time.Second)
		if err != nil {
			return 0, err
		}
		total = 60*min(total, math.MaxInt64/100) + seconds
	}
	return max(total, time.Millisecond), nil
}

func parseOnOff(what, text string) (bool, error) {
	switch text = strings.ToLower(text); text {
	case "on", "yes":
		return true, nil
	case "off", "no":
		return false, nil
	}
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%s must be on or off, not %q", what, text)
	}
	return on, nil
}

// limits are those of the level, and of -game-time for a side that has spent some of it.
func (s Settings) limits(opts driver.Options, spent time.Duration) engine.Limits {
	limits := cmp.Or(
		engine.Limits{Depth: opts.Limits.Depth, SolveFrom: opts.Limits.SolveFrom},
		engine.Limits{Depth: defaultLevel, SolveFrom: driver.SolveFrom(defaultLevel)})
	limits.Clock = game.NewClock(game.TimeControl{Main: s.gameTime})
	limits.Clock.Spend(spent)
	return limits
}
