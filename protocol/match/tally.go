package match

import (
	"cmp"
	"errors"
	"maps"
	"math"

	"outflank/engine/board"
	"outflank/protocol/match/stats"
)

// Summary is the state of a match, for its first engine. A figure that is
// undefined, as the Elo difference is at 0% or 100%, is nil.
type Summary struct {
	Games    int      `json:"games"`
	Wins     int      `json:"wins"`
	Draws    int      `json:"draws"`
	Losses   int      `json:"losses"`
	Elo      *float64 `json:"elo"`
	EloError *float64 `json:"elo_error"` // half the 95% interval
	// SPRT and LLR are there only if a test was asked for.
	SPRT stats.Verdict `json:"sprt,omitempty"`
	LLR  *float64      `json:"llr,omitempty"`
	// Score is the share of the points, and MeanMargin the discs a game without forfeits.
	Score       *float64          `json:"score"`
	MeanMargin  *float64          `json:"mean_margin"`
	Pentanomial stats.Pentanomial `json:"pentanomial"`
	Engines     [2]Usage          `json:"engines"`
	Seed        uint64            `json:"seed"`
}

func (s Summary) decided() bool { return s.SPRT == stats.H0 || s.SPRT == stats.H1 }

// Usage is the time that an engine took, and the games that it forfeited.
type Usage struct {
	Name        string         `json:"name"`
	Moves       int            `json:"moves"`
	WallSeconds float64        `json:"wall_seconds"`
	CPUSeconds  float64        `json:"cpu_seconds"`
	Faults      map[string]int `json:"faults"` // by reason
}

// Tally sums the games of one match. The zero value has none, and takes any match.
type Tally struct {
	id         string
	seed       uint64
	halfPoints map[slot]int8 // the first engine's
	outcomes   [3]int        // games by those half-points
	pairs      stats.Pentanomial
	finished   int // games that were not forfeited
	margin     int // in all of those
	engines    [2]Usage
}

func (t *Tally) admit(id string) error {
	if t.id != "" && t.id != id {
		return errors.New("the journal is of a different match: the engines, limits, rules, openings or seed differ")
	}
	return nil
}

// add counts a game, unless it has been counted.
func (t *Tally) add(e Entry) error {
	if err := t.admit(e.Match); err != nil {
		return err
	}
	if t.id == "" {
		t.id, t.seed, t.halfPoints = e.Match, e.Seed, map[slot]int8{}
		t.engines[0].Faults, t.engines[1].Faults = map[string]int{}, map[string]int{}
	}
	s := slot(e.Game - 1)
	if _, counted := t.halfPoints[s]; counted {
		return nil
	}
	margin := *e.Result
	if s.engine(board.Black) != 0 {
		margin = -margin
	}
	halfPoints := int8(1 + cmp.Compare(margin, 0))
	t.halfPoints[s] = halfPoints
	t.outcomes[halfPoints]++
	if other, played := t.halfPoints[s^1]; played {
		t.pairs[halfPoints+other]++
	}
	if e.Reason == ReasonFinished {
		t.finished++
		t.margin += margin
	} else {
		t.engines[halfPoints/2].Faults[e.Reason]++ // the second engine's, if the first won
	}
	for side, name := range [...]string{e.Black, e.White} {
		usage := &t.engines[s.engine(board.Color(side))]
		usage.Name = name
		usage.Moves += e.EngineMoves[side]
		usage.WallSeconds += e.WallSeconds[side]
		usage.CPUSeconds += e.CPUSeconds[side]
	}
	return nil
}

// Summary sums up the games, with the state of test if that is not nil.
func (t *Tally) Summary(test *stats.SPRT) Summary {
	s := Summary{
		Games: len(t.halfPoints), Wins: t.outcomes[2], Draws: t.outcomes[1], Losses: t.outcomes[0],
		Pentanomial: t.pairs, Engines: t.engines, Seed: t.seed,
	}
	score := (float64(s.Wins) + float64(s.Draws)/2) / float64(s.Games)
	s.Score = figure(score, s.Games > 0)
	s.MeanMargin = figure(float64(t.margin)/float64(t.finished), t.finished > 0)
	s.Elo, s.EloError = figure(stats.Elo(score)), figure(t.pairs.EloError())
	if test != nil {
		llr, verdict := test.Test(t.pairs)
		s.LLR, s.SPRT = figure(llr, true), verdict
	}
	for i := range s.Engines {
		usage := &s.Engines[i]
		usage.WallSeconds, usage.CPUSeconds = rounded(usage.WallSeconds), rounded(usage.CPUSeconds)
		usage.Faults = maps.Clone(usage.Faults)
	}
	return s
}

func figure(value float64, defined bool) *float64 {
	if !defined {
		return nil
	}
	return new(rounded(value))
}

// rounded drops the digits that depend on the order of a sum, and the sign of a zero.
func rounded(value float64) float64 { return math.Round(value*1e4)/1e4 + 0 }
