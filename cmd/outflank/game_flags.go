package main

import (
	"errors"

	"outflank/engine/board"
	"outflank/protocol/record"
)

// addRulesFlags adds --variant and --size.
func (c *call) addRulesFlags() *board.Rules {
	rules := board.Othello()
	c.flags.Var(newValue(&rules.Variant, board.ParseVariant), "variant",
		"`VARIANT` standard, or anti: the fewest discs win")
	c.flags.Var(newValue(&rules.Size, parseSize), "size", "`SIZE` of the board: 8 or 10")
	return &rules
}

// gameFlags are --variant, --size, --start and --seed.
type gameFlags struct {
	asked *board.Rules
	start board.Start
	seed  *uint64
}

func (c *call) addGameFlags() *gameFlags {
	f := &gameFlags{asked: c.addRulesFlags()}
	c.flags.Var(newValue(&f.start, board.ParseStart), "start",
		"`START` of a game: standard, fixed, random, or six (on 10x10)")
	f.seed = c.addSeedFlag()
	c.checks = append(c.checks, func() error {
		if c.flags.Changed("size") && f.rules() != *f.asked {
			return usagef("--start %s is played on %s, not %s", f.start, f.rules().Size, f.asked.Size)
		}
		return nil
	})
	return f
}

// rules returns the game that the flags ask for.
func (f *gameFlags) rules() board.Rules {
	rules := *f.asked
	if f.start == board.StartSix {
		rules.Size = board.Size10
	}
	return rules
}

// position sets up the board for one game.
func (f *gameFlags) position() board.Position { return f.start.Position(f.rules(), newRand(*f.seed)) }

// positionFlags are the game flags and --position.
type positionFlags struct {
	*gameFlags
	text  string
	given bool
}

func (c *call) addPositionFlags() *positionFlags {
	f := &positionFlags{gameFlags: c.addGameFlags()}
	c.flags.Func("position", "take the position from `TEXT`: a board or a move list", func(text string) error {
		if f.given {
			return errors.New("only one is taken")
		}
		f.text, f.given = text, true
		return nil
	})
	return f
}

func (f *positionFlags) defaults() record.Defaults {
	return record.Defaults{Rules: f.rules(), Start: f.position()}
}

// record returns the game that --position gives, or else one at its start.
func (f *positionFlags) record() (*record.Record, error) {
	source := record.Source{File: "--position", Line: 1, Game: 1}
	r, err := record.Parse(f.text, f.defaults())
	if err != nil {
		return nil, &record.Error{Source: source, Err: err}
	}
	r.Source = source
	return r, nil
}

// current returns the last position of record.
func (f *positionFlags) current() (board.Position, error) {
	r, err := f.record()
	if err != nil {
		return board.Position{}, err
	}
	return r.Game.Position(), nil
}
