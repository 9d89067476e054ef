package ugi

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
	"outflank/protocol/driver"
)

// settings are all that setoption can change.
type settings struct {
	driver.Options
	skipPasses bool
}

// option is one of the settings as a client sees it.
type option struct {
	name string
	spec string // what follows "type" in the list of options
	set  func(value string) error
}

// noFile is the conventional spelling of an empty string.
const noFile = "<empty>"

// options returns the options that read and write s.
func (s *settings) options() []option {
	maxTop := board.Size10.Cells()
	return []option{
		spin("Threads", s.Threads, 1, engine.MaxThreads, func(n int) { s.Threads = n }),
		spin("Hash", s.HashMB, 1, engine.MaxHashMB, func(n int) { s.HashMB = n }),
		spin("Level", s.Level, 1, engine.FullStrength, func(n int) { s.Level = n }),
		spin("MultiPV", min(s.Top, maxTop), 1, maxTop, func(n int) { s.Top = n }),
		check("OwnBook", &s.OwnBook),
		file("BookFile", &s.BookFile),
		file("WeightsFile", &s.WeightsFile),
		combo("Variant", s.Rules.Variant.String(), "standard anti", func(value string) (err error) {
			s.Rules.Variant, err = board.ParseVariant(value)
			return err
		}),
		combo("Size", strconv.Itoa(int(s.Rules.Size)), "8 10", func(value string) error {
			n, err := strconv.Atoi(value)
			if err != nil {
				return fmt.Errorf("the size must be 8 or 10, not %q", value)
			}
			s.Rules.Size, err = board.SizeOf(n)
			return err
		}),
		combo("Start", s.Start.String(), "standard fixed random six", func(value string) (err error) {
			if s.Start, err = board.ParseStart(value); s.Start == board.StartSix {
				s.Rules.Size = board.Size10
			}
			return err
		}),
		spin("Seed", int(min(s.Seed, math.MaxInt)), 0, math.MaxInt, func(n int) { s.Seed = uint64(n) }),
		spin("MoveOverhead", int(s.Limits.Overhead.Milliseconds()), 0, 60_000, func(ms int) {
			s.Limits.Overhead = time.Duration(ms) * time.Millisecond
		}),
		check("Ponder", &s.Ponder),
		check("SkipPasses", &s.skipPasses),
	}
}

func spin(name string, now, low, high int, set func(int)) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", now, low, high), func(value string) error {
		n, err := driver.ParseInt(name, value, low, high)
		set(n)
		return err
	}}
}

func check(name string, target *bool) option {
	return option{name, fmt.Sprint("check default ", *target), func(value string) (err error) {
		if *target, err = strconv.ParseBool(strings.ToLower(value)); err != nil {
			return fmt.Errorf("%s must be true or false, not %q", name, value)
		}
		return nil
	}}
}

func file(name string, path *string) option {
	return option{name, "string default " + driver.ASCII(cmp.Or(*path, noFile)), func(value string) error {
		if *path = value; value == noFile {
			*path = ""
		}
		return nil
	}}
}

func combo(name, now, choices string, set func(string) error) option {
	return option{name, "combo default " + now + " var " + strings.ReplaceAll(choices, " ", " var "), set}
}

func (u *Dialect) settings() *settings { return &settings{u.d.Options(), u.skipPasses} }

func (u *Dialect) identify() {
	var text strings.Builder
	fmt.Fprintf(&text, "id name %s\nid author the %s authors\n",
		strings.TrimSpace(driver.Name+" "+u.d.Options().Version), driver.Name)
	for _, o := range u.settings().options() {
		fmt.Fprintf(&text, "option name %s type %s\n", o.name, o.spec)
	}
	u.d.Print(text.String() + "ugiok\n")
}

// setOption ignores an unknown option, since match runners send the same ones to every engine.
func (u *Dialect) setOption(args string) error {
	keyword, args := driver.CutWord(args)
	name, args := driver.CutWord(args)
	if keyword != "name" || name == "" {
		return errors.New(`setoption takes "name NAME value VALUE"`)
	}
	keyword, value := driver.CutWord(args)
	s := u.settings()
	for _, o := range s.options() {
		if !strings.EqualFold(o.name, name) {
			continue
		}
		if keyword != "value" {
			return fmt.Errorf(`%s needs "value VALUE"`, o.name)
		}
		if err := o.set(value); err != nil {
			return err
		}
		if err := u.d.Configure(s.Options); err != nil {
			return err
		}
		u.skipPasses = s.skipPasses
	}
	return nil
}
