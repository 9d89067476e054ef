package client

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"go.uber.org/zap"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/engine/game"
)

// shortestFairGTPClock loses at most a tenth to rounding.
const shortestFairGTPClock = 10 * time.Second

// Launcher starts copies of one engine for one match.
type Launcher struct {
	// Warnings name the settings that the engine's protocol cannot carry.
	Warnings []string

	spec  Spec
	table Table
	args  []string
	// byFlags is set for this program in GTP or NBoard: args hold its settings.
	byFlags bool
}

// NewLauncher works out how the engine is to learn its settings. It fails if
// the engine cannot be given the openings or, without any, the table's start.
func NewLauncher(spec Spec, table Table, openings []*game.Game) (*Launcher, error) {
	l := &Launcher{spec: spec, table: table, args: spec.Command, byFlags: spec.Protocol != UGI && spec.isSelf()}
	if len(l.args) == 0 {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		l.args = []string{self}
	}
	if spec.Protocol == GTP {
		if err := checkGTPStarts(l.cleared(), table, openings); err != nil {
			return nil, err
		}
		if main := spec.Limits.Clock.Main; main > 0 && main < shortestFairGTPClock {
			l.Warnings = append(l.Warnings, "gtp counts whole seconds, so much of this short clock will go unused")
		}
	}
	if l.byFlags {
		return l, l.addFlags()
	}
	if spec.Protocol != UGI {
		l.dropUnsayable()
	}
	return l, nil
}

// addFlags puts the settings on this program's command line.
func (l *Launcher) addFlags() error {
	flagOf := map[string]string{
		"threads": "threads", "hash": "hash", "level": "level", "multipv": "top", "bookfile": "book",
		"weightsfile": "weights", "seed": "seed", "ponder": "ponder", "moveoverhead": "move-overhead",
	}
	add := func(flag string, value any) {
		l.args = append(slices.Clip(l.args), fmt.Sprintf("--%s=%v", flag, value))
	}
	book := l.spec.sets("BookFile", "--book")
	for _, option := range l.spec.options() {
		switch name := strings.ToLower(option.Name); {
		case name == "ownbook":
			book = strings.EqualFold(option.Value, "true")
		case name == "moveoverhead":
			add(flagOf[name], option.Value+"ms")
		case flagOf[name] != "":
			add(flagOf[name], option.Value)
		default:
			return fmt.Errorf("there is no option %s in %s", option.Name, l.spec.Protocol)
		}
	}
	if !book && !l.spec.sets("", "--no-book") {
		add("no-book", true)
	}
	add("variant", l.table.Rules.Variant)
	add("size", int(l.table.Rules.Size))
	add("start", l.cleared())
	if depth := l.spec.Limits.Depth; depth > 0 {
		add("depth", depth)
	}
	if nodes := l.spec.Limits.Nodes; nodes > 0 {
		add("nodes", nodes)
	}
	if moveTime := l.spec.Limits.MoveTime; moveTime > 0 {
		add("movetime", moveTime)
	}
	return nil
}

// dropUnsayable keeps an engine from being held to a limit that it never heard of.
func (l *Launcher) dropUnsayable() {
	limits, isGTP := &l.spec.Limits, l.spec.Protocol == GTP
	unsayable := func(what string) {
		l.Warnings = append(l.Warnings, fmt.Sprintf("%s cannot set %s; only the engine's cmd can", l.spec.Protocol, what))
	}
	for _, option := range l.spec.options() {
		unsayable("the option " + option.Name)
	}
	if limits.Nodes > 0 {
		unsayable("a node limit")
	}
	if isGTP && limits.Depth > 0 {
		unsayable("a depth")
	}
	if isGTP && l.table.Rules.Variant != board.Standard {
		unsayable("the variant")
	}
	if limits.MoveTime > 0 && limits.Clock.Main > 0 {
		unsayable("a move time beside a clock")
		limits.MoveTime = 0
	}
	if whole := wholeSeconds(limits.MoveTime); isGTP && whole != limits.MoveTime {
		l.Warnings = append(l.Warnings, fmt.Sprintf("gtp counts whole seconds, so it gets %s a move", whole))
		limits.MoveTime = whole
	}
}

// cleared returns the start that a GTP engine sets up when it clears its board.
func (l *Launcher) cleared() board.Start {
	if l.byFlags && l.table.Start == board.StartSix {
		return board.StartSix
	}
	return board.StartStandard
}

// Launch starts the engine and waits up to limit until it is ready to play.
// The engine is killed when ctx ends. The caller closes it.
func (l *Launcher) Launch(ctx context.Context, seed uint32, limit time.Duration, log *zap.Logger) (*Engine, error) {
	args, told := l.args, l.spec.Limits
	if l.byFlags {
		told.MoveTime = 0
		if !l.spec.sets("Seed", "--seed") {
			args = append(slices.Clip(args), fmt.Sprintf("--seed=%d", seed))
		}
	}
	p, err := startProcess(ctx, args, l.spec.Dir, log)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p, limits: l.spec.Limits}
	switch l.spec.Protocol {
	case GTP:
		e.dialect = &gtp{process: p, limits: told, size: l.table.Rules.Size, cleared: l.cleared()}
	case NBoard:
		e.dialect = &nboard{process: p, limits: told, rules: l.table.Rules, depth: nboardDepth(l.spec.Limits)}
	default:
		if told == (Limits{}) {
			told.MoveTime = engine.DefaultMoveTime
		}
		e.dialect = &ugi{process: p, limits: told, spec: l.spec, rules: l.table.Rules}
	}
	if e.Warnings, err = e.dialect.greet(limit); err != nil {
		e.Kill()
		return nil, fmt.Errorf("%w; its last output:\n%s", err, cmp.Or(e.LastOutput(), "(none)"))
	}
	return e, nil
}
