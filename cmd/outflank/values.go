package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/match"
)

// value is a flag that its parser checks as soon as it is read.
type value[T any] struct {
	target *T
	parse  func(string) (T, error)
}

// newValue returns a flag value for FlagSet.Var whose default is *target.
func newValue[T any](target *T, parse func(string) (T, error)) pflag.Value {
	return value[T]{target, parse}
}

func (v value[T]) Set(text string) (err error) {
	*v.target, err = v.parse(strings.TrimSpace(text))
	return err
}

func (v value[T]) String() string {
	if duration, ok := any(*v.target).(time.Duration); ok && duration == 0 {
		return "0" // which help does not show as a default
	}
	return fmt.Sprint(*v.target)
}

func (value[T]) Type() string { return "VALUE" }

// between returns a parser of the whole numbers from low to high.
func between[T int | uint64](low, high T) func(string) (T, error) {
	return func(text string) (T, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil || n < uint64(low) || n > uint64(high) {
			return 0, fmt.Errorf("want a whole number from %d to %d", low, high)
		}
		return T(n), nil
	}
}

// parseDuration reads a duration as Go spells it, or a bare number of seconds.
func parseDuration(text string) (time.Duration, error) {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, errors.New("want a duration such as 250ms or 2s, or a number of seconds")
	}
	return duration, nil
}

// parseTimeLimit is parseDuration for a limit, where zero would mean none.
func parseTimeLimit(text string) (time.Duration, error) {
	duration, err := parseDuration(text)
	if err == nil && duration == 0 {
		return 0, errors.New("want a time above zero")
	}
	return duration, err
}

func parseSize(text string) (board.Size, error) {
	first, second, square := strings.Cut(strings.ToLower(text), "x")
	n, err := strconv.Atoi(first)
	if err != nil || square && first != second {
		return 0, errors.New("want 8 or 10")
	}
	return board.SizeOf(n)
}

func parseTop(text string) (int, error) {
	if strings.EqualFold(text, "all") {
		return engine.AllMoves, nil
	}
	n, err := between(1, engine.AllMoves)(text)
	if err != nil {
		return 0, errors.New("want a number of moves, or all")
	}
	return n, nil
}

func parseShard(text string) (shard match.Shard, err error) {
	index, count, _ := strings.Cut(text, "/")
	if shard.Count, err = between(1, maxGames)(count); err == nil {
		shard.Index, err = between(1, shard.Count)(index)
	}
	if err != nil {
		return shard, errors.New("want K/N, with K from 1 to N")
	}
	return shard, nil
}

func parseTimeControl(text string) (tc game.TimeControl, err error) {
	main, increment, given := strings.Cut(text, "+")
	if tc.Main, err = parseTimeLimit(strings.TrimSpace(main)); err == nil && given {
		tc.Increment, err = parseDuration(strings.TrimSpace(increment))
	}
	return tc, err
}

func parseColorChoice(text string) (string, error) {
	switch text = strings.ToLower(text); text {
	case "black", "white", "random":
		return text, nil
	}
	return "", errors.New("want black, white or random")
}
