// Package match plays two engines against each other: it deals openings,
// referees games, keeps a journal of them and sums it up.
package match

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"go.uber.org/zap"
	"golang.org/x/sync/errgroup"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/match/client"
	"outflank/protocol/match/stats"
)

// Config describes a match.
type Config struct {
	// Engines need different names. Results are given for the first.
	Engines [2]client.Spec
	Table   client.Table
	// Openings are played in order, and over again if need be. If there are
	// none, balanced ones of OpeningPlies moves are drawn.
	Openings     []*game.Game
	OpeningPlies int
	// Seed fixes every random choice. Zero takes the journal's seed, or a random one.
	Seed uint64

	Games       int
	Shard       Shard
	Concurrency int
	SPRT        *stats.SPRT // if not nil, ends the match once it is decided

	TimeMargin   time.Duration // by which a move may overrun its time
	HangTimeout  time.Duration // for an answer that no clock bounds
	StartTimeout time.Duration

	// Journal is the file of finished games, or empty for none.
	Journal string
	Log     *zap.Logger
}

// identity digests all that decides how a given game goes. The number of games,
// and how they are spread over processes and machines, are no part of it.
func (c *Config) identity() string {
	digest := sha256.New()
	// Plain data cannot fail to encode, nor a hash to take it.
	_ = json.NewEncoder(digest).Encode([]any{c.Engines, c.Table, c.OpeningPlies, c.Seed, c.TimeMargin})
	for _, g := range c.Openings {
		fmt.Fprintf(digest, "%s %v\n", g.Start(), g.Moves())
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// Shard is every Count-th pair of games, from the Index-th on.
type Shard struct{ Index, Count int }

// slot is a game's place in the match, from 0. In an even slot the first
// engine is Black, and the odd slot after it completes the pair.
type slot int

func (s slot) pair() int { return int(s) / 2 }

// engine returns which of the engines has a colour.
func (s slot) engine(side board.Color) int { return (int(s) + int(side)) % 2 }

// Match is a match that is ready to run.
type Match struct {
	config    Config
	launchers [2]*client.Launcher
	dealer    *dealer
	journal   *journal
	id        string

	mu     sync.Mutex // guards the journal and the rest
	tally  Tally
	warned map[string]bool
}

// ErrUnplayable is wrapped by the error for settings that do not go together.
var ErrUnplayable = errors.New("cannot play this match")

// Open checks a match, and reads its journal. The caller closes it.
func Open(config Config) (_ *Match, err error) {
	m := &Match{config: config, warned: map[string]bool{}}
	for i, spec := range config.Engines {
		if m.launchers[i], err = client.NewLauncher(spec, config.Table, config.Openings); err != nil {
			return nil, fmt.Errorf("%w: engine %s: %w", ErrUnplayable, spec.Name, err)
		}
	}
	if config.Journal != "" {
		if m.journal, err = openJournal(config.Journal, &m.tally); err != nil {
			return nil, err
		}
	}
	m.config.Seed = cmp.Or(config.Seed, m.tally.seed, 1+rand.Uint64N(1<<31)) // small enough for any JSON reader
	m.id, m.dealer = m.config.identity(), newDealer(m.config)
	if err := m.tally.admit(m.id); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", config.Journal, err), m.Close())
	}
	return m, nil
}

// Close closes the journal.
func (m *Match) Close() error {
	m.dealer.close()
	if m.journal == nil {
		return nil
	}
	return m.journal.close()
}

// Summary sums up the games so far, those of earlier runs included.
func (m *Match) Summary() Summary {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.tally.Summary(m.config.SPRT)
}

// due yields the games that are still to be played, in order.
func (m *Match) due(yield func(slot) bool) {
	shard := m.config.Shard
	for s := range slot(m.config.Games) {
		m.mu.Lock()
		_, played := m.tally.halfPoints[s]
		m.mu.Unlock()
		if s.pair()%shard.Count == shard.Index-1 && !played && !yield(s) {
			return
		}
	}
}

// Remaining returns how many games Run has to play, at most.
func (m *Match) Remaining() (games int) {
	for range m.due {
		games++
	}
	return games
}

// Observer hears of a match's progress, one call at a time.
type Observer interface {
	// Played follows each game, with the summary that includes it.
	Played(Entry, Summary)
	// Warn tells of something that may make the result differ from what was meant.
	Warn(text string)
}

// errDecided ends the games in play once the SPRT has its verdict.
var errDecided = errors.New("the test is decided")

// Run plays the remaining games. Games in play when ctx ends are dropped, and
// no engine is left running.
func (m *Match) Run(ctx context.Context, observer Observer) error {
	if m.Summary().decided() {
		return nil
	}
	warn := func(engine int, warnings []string) {
		for _, text := range warnings {
			m.warnOnce(observer, fmt.Sprintf("engine %s: %s", m.config.Engines[engine].Name, text))
		}
	}
	for i, launcher := range m.launchers {
		warn(i, launcher.Warnings)
	}
	group, ctx := errgroup.WithContext(ctx)
	fixtures := make(chan fixture)
	group.Go(func() error {
		defer close(fixtures)
		return m.deal(ctx, fixtures, observer)
	})
	for i := range m.config.Concurrency {
		r := &referee{config: &m.config, launchers: m.launchers, warn: warn, log: m.config.Log.With(zap.Int("board", i+1))}
		group.Go(func() error {
			defer r.close()
			for f := range fixtures {
				entry, err := r.play(ctx, f)
				if err == nil {
					err = m.enter(entry, observer)
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); !errors.Is(err, errDecided) {
		return err
	}
	return nil
}

func (m *Match) deal(ctx context.Context, fixtures chan<- fixture, observer Observer) error {
	for s := range m.due {
		if n := len(m.config.Openings); n > 0 && s.pair() >= n {
			m.warnOnce(observer, fmt.Sprintf("the %d openings are used again, so games may repeat", n))
		}
		opening, err := m.dealer.opening(ctx, s.pair())
		if err != nil {
			return err
		}
		select {
		case fixtures <- fixture{s, opening}:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (m *Match) warnOnce(observer Observer, text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.warned[text] {
		m.warned[text] = true
		observer.Warn(text)
	}
}

// enter counts a game once it is in the journal. A game that ends after the
// verdict is dropped, so that the journal always gives that verdict.
func (m *Match) enter(entry Entry, observer Observer) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.tally.Summary(m.config.SPRT).decided() {
		return errDecided
	}
	entry.Match = m.id
	if m.journal != nil {
		if err := m.journal.append(entry); err != nil {
			return err
		}
	}
	if err := m.tally.add(entry); err != nil {
		return err
	}
	summary := m.tally.Summary(m.config.SPRT)
	observer.Played(entry, summary)
	if summary.decided() {
		return errDecided
	}
	return nil
}
