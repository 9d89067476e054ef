// Package client runs an engine as a child process, and speaks the controller's
// side of UGI, GTP or NBoard to it.
//
// An engine is never asked to pass: engines disagree on how to, and the caller
// knows the rules.
package client

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

// ErrResigned is returned in place of a move by an engine that gives up.
var ErrResigned = errors.New("resigned")

// Clocks are the two sides' clocks, indexed by board.Color.
type Clocks [2]game.Clock

// dialect is one protocol. Each method waits at most limit for an answer.
type dialect interface {
	// greet returns once the engine has done all its start-up work.
	greet(limit time.Duration) (warnings []string, err error)
	// newGame sets up the opening that g holds.
	newGame(g *game.Game, seed uint32, limit time.Duration) error
	// think asks for a move in g, and returns it as "move[/score]". Its last
	// request is the one that the engine's clock runs for.
	think(g *game.Game, clocks Clocks, limit time.Duration) (string, error)
}

// Engine is a running engine. After any error it is fit only to be killed.
type Engine struct {
	// Warnings name the settings that the engine does not seem to have.
	Warnings []string

	process *process
	dialect dialect
	limits  Limits
}

// NewGame sets up the opening that g holds, and returns the engine's full clock.
// An engine that takes a seed is given this one.
func (e *Engine) NewGame(g *game.Game, seed uint32, limit time.Duration) (game.Clock, error) {
	return game.NewClock(e.limits.Clock), e.dialect.newGame(g, seed, limit)
}

// Allowance returns the longest that the next move may take, if time is limited.
func (e *Engine) Allowance(clock game.Clock) (allowance time.Duration, limited bool) {
	if moveTime := e.limits.MoveTime; moveTime > 0 && (!clock.Running || moveTime < clock.Available()) {
		return moveTime, true
	}
	return clock.Available(), clock.Running
}

// Think asks for the next move of the game that NewGame began, in which the
// engine must not be blocked. The move may be illegal. The note has the wall
// time that the engine took, and its score if it gave one.
func (e *Engine) Think(g *game.Game, clocks Clocks, limit time.Duration) (board.Square, record.Note, error) {
	answer, err := e.dialect.think(g, clocks, limit)
	move, note, unreadable := record.ParseNotedMove(answer)
	note.Time = e.process.took
	switch {
	case err != nil:
	case strings.HasPrefix(strings.ToLower(answer), "resign"):
		err = ErrResigned
	case unreadable != nil:
		err = fmt.Errorf("%w %.40q", board.ErrIllegal, answer)
	}
	return move, note, err
}

// CPUTime returns the processor time that the system has charged the engine so far.
func (e *Engine) CPUTime() time.Duration { return e.process.cpuTime() }

// LastOutput returns the end of what the engine has written to stdout and stderr.
func (e *Engine) LastOutput() string { return e.process.tail.String() }

// Close asks the engine to exit, and kills it if it lingers.
func (e *Engine) Close() { e.process.quit() }

// Kill ends the engine at once.
func (e *Engine) Kill() { e.process.end() }

// cutWord splits off the first word of a line that has no space around it.
func cutWord(line string) (word, rest string) {
	if end := strings.IndexAny(line, " \t"); end >= 0 {
		return line[:end], strings.TrimSpace(line[end:])
	}
	return line, ""
}
