package main

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"

	"outflank/engine"
	"outflank/eval"
)

// Each add method registers a group of shared flags. What it returns holds
// their values once call.parse has run.

// maxDepth is more than the longest game, passes included.
const maxDepth = 200

// addSeedFlag adds --seed, unless another group has. Zero stands for a random seed.
func (c *call) addSeedFlag() *uint64 {
	if c.flags.Lookup("seed") == nil {
		c.flags.Var(newValue(&c.seed, between[uint64](1, math.MaxUint64)), "seed",
			"fix every random choice with seed `N`")
	}
	return &c.seed
}

// newRand returns a generator for the value of --seed.
func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(cmp.Or(seed, rand.Uint64()), 0)) }

// engineFlags are --threads, --hash, --weights and --seed.
type engineFlags struct {
	threads, hashMB int
	weights         string
	seed            *uint64
	pruning         engine.Pruning
}

// allCores are the engine's defaults outside the protocol loop.
func allCores() engine.Options {
	return engine.Options{Threads: min(runtime.GOMAXPROCS(0), engine.MaxThreads)}
}

func (c *call) addThreadsFlag(threads *int) {
	c.flags.Var(newValue(threads, between(1, engine.MaxThreads)), "threads", "work on `N` threads")
}

func (c *call) addEngineFlags(defaults engine.Options) *engineFlags {
	f := &engineFlags{threads: defaults.Threads, hashMB: defaults.HashMB}
	c.addThreadsFlag(&f.threads)
	hashUsage := "keep the tables within `MB` megabytes in all"
	if f.hashMB == 0 {
		hashUsage += " (default: sized to the problem)"
	}
	c.flags.Var(newValue(&f.hashMB, between(1, engine.MaxHashMB)), "hash", hashUsage)
	c.flags.StringVar(&f.weights, "weights", "", "evaluate with the weights in `FILE`, not the embedded ones")
	f.seed = c.addSeedFlag()
	return f
}

func (f *engineFlags) options() engine.Options {
	return engine.Options{Threads: f.threads, HashMB: f.hashMB, Seed: *f.seed, Pruning: f.pruning}
}

// open returns an engine, which the caller closes.
func (f *engineFlags) open() (*engine.Engine, error) {
	source, err := eval.Open(f.weights)
	if err != nil {
		return nil, err
	}
	return engine.New(f.options(), source), nil
}

func (c *call) addLevelFlag(level int) *int {
	c.flags.Var(newValue(&level, between(1, engine.FullStrength)), "level",
		"play at level `N`, from 1 to 8, which is full strength")
	return &level
}

// addLimitFlags adds --depth, --nodes and --movetime. One that is not given is zero.
func (c *call) addLimitFlags() *engine.Limits {
	limits := &engine.Limits{}
	c.flags.Var(newValue(&limits.Depth, between(1, maxDepth)), "depth", "look `N` moves ahead and no further")
	c.flags.Var(newValue(&limits.Nodes, between[uint64](1, math.MaxInt64)), "nodes",
		"stop after about `N` nodes for a move")
	c.flags.Var(newValue(&limits.MoveTime, parseTimeLimit), "movetime",
		"think at most `TIME` about a move: 250ms, 2s, or a number of seconds")
	return limits
}

// addTopFlag adds --top, which is zero when it is not given.
func (c *call) addTopFlag() *int {
	top := 0
	c.flags.Var(newValue(&top, parseTop), "top", "score the best `N` moves, or all")
	return &top
}

func (c *call) addJSONFlag() *bool {
	return c.flags.Bool("json", false, "print one JSON object a line")
}
