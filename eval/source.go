// Package eval is the pattern evaluator.
package eval

import (
	"errors"

	"outflank/engine/board"
)

// Net is a set of weights.
type Net struct{}

// Evaluate estimates the mover's final margin in hundredths of a disc.
func (n *Net) Evaluate(b board.Board) int { return 0 }

// Source gives the weights for a game, or says why it has none.
type Source func(board.Rules) (*Net, error)

// Embedded is the Source of the weights built into the program.
func Embedded(rules board.Rules) (*Net, error) { return nil, errors.ErrUnsupported }

// Open reads a weights file, and returns a Source that refuses any game but
// the file's. An empty path gives Embedded.
func Open(path string) (Source, error) { return Embedded, nil }
