package client

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// Protocol is the language that an engine speaks.
type Protocol string

// The protocols.
const (
	UGI    Protocol = "ugi"
	GTP    Protocol = "gtp"
	NBoard Protocol = "nboard"
)

// ParseProtocol reads a protocol's name in any letter case.
func ParseProtocol(name string) (Protocol, error) {
	if p := Protocol(strings.ToLower(name)); p == UGI || p == GTP || p == NBoard {
		return p, nil
	}
	return "", errors.New("want ugi, gtp or nboard")
}

// Limits bound an engine's thinking. A zero field sets no bound.
type Limits struct {
	Clock    game.TimeControl
	MoveTime time.Duration
	Depth    int
	Nodes    uint64
}

// Option is a setting that the engine knows by name.
type Option struct{ Name, Value string }

// Spec says how to run an engine.
type Spec struct {
	Name string
	// Command is the program and its arguments. If empty, it is this program.
	Command []string
	// Dir is where the engine runs, and what a relative program path starts from.
	Dir      string
	Protocol Protocol
	Limits   Limits
	Level    int // 0 if not given
	Options  []Option
}

// options returns Options, with Level as one of them.
func (s Spec) options() []Option {
	if s.Level == 0 {
		return s.Options
	}
	return append(slices.Clip(s.Options), Option{"Level", fmt.Sprint(s.Level)})
}

// sets reports whether the user chose a setting, as an option or by its flag.
func (s Spec) sets(option, flag string) bool {
	return slices.ContainsFunc(s.Options, func(o Option) bool { return strings.EqualFold(o.Name, option) }) ||
		slices.ContainsFunc(s.Command, func(arg string) bool { return arg == flag || strings.HasPrefix(arg, flag+"=") })
}

// isSelf reports whether the engine is this program's protocol loop, whose
// flags can say what a protocol cannot.
func (s Spec) isSelf() bool {
	if len(s.Command) == 0 {
		return true
	}
	if len(s.Command) > 1 && !strings.HasPrefix(s.Command[1], "-") {
		return false
	}
	path := s.Command[0]
	if !filepath.IsAbs(path) && filepath.Base(path) != path && s.Dir != "" {
		path, _ = filepath.Abs(filepath.Join(s.Dir, path))
	}
	path, _ = exec.LookPath(path)
	self, _ := os.Executable()
	program, _ := os.Stat(path) // SameFile is false for what is missing
	running, _ := os.Stat(self)
	return os.SameFile(program, running)
}

// Table is what all the games of a match have in common.
type Table struct {
	Rules board.Rules
	Start board.Start
}
