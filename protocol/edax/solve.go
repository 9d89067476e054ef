package edax

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

// Solve is Edax's -solve: it answers each position in a file as soon as it has
// been read. A bad record goes to complain, and the others are still answered.
func Solve(ctx context.Context, inv Invocation, out io.Writer, complain func(error)) error {
	d, err := driver.New(ctx, inv.Options, out, nil)
	if err != nil {
		return err
	}
	defer d.Close()
	s := solver{Settings: inv.Settings, d: d}
	s.width -= len("  1|")
	d.Queue(func(ctx context.Context) { err = s.solveFile(ctx, inv.Problems, complain) })
	d.EndInput()
	if cutShort := d.Run(); cutShort != nil {
		return cutShort
	}
	return err
}

// solver is one run of Solve.
type solver struct {
	Settings
	d *driver.Driver

	problems, wrongMoves, wrongScores int
	scoreError, moveError             int // summed, in discs
	nodes                             uint64
	elapsed                           time.Duration
}

func (s *solver) solveFile(ctx context.Context, path string, complain func(error)) error {
	reader, err := record.Open(path, record.Auto, record.Defaults{})
	if err != nil {
		return err
	}
	// Closing ends a read that waits on a pipe.
	defer context.AfterFunc(ctx, func() { _ = reader.Close() })()
	defer reader.Close() //nolint:errcheck // only read

	s.printTable(" # |" + header + "---+" + solveRule)
	for problem, err := range reader.All() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err == nil && problem.Game.Position().Size() != board.Size8 {
			err = fmt.Errorf("%s: %w", problem.Source, errSize)
		}
		if err != nil {
			complain(err)
		} else if err := s.solve(ctx, problem); err != nil {
			return err
		}
	}
	s.printTable("---+" + solveRule)
	s.d.Print(s.summary(path))
	return nil
}

// printTable prints a part of the table that has a row for each problem. Other
// verbosities have none.
func (s *solver) printTable(text string) {
	if s.verbosity == 1 {
		s.d.Print(text)
	}
}

func (s *solver) solve(ctx context.Context, problem *record.Record) error {
	position := problem.Game.Position()
	s.problems++
	var report func(engine.Result)
	if s.verbosity > 1 {
		s.d.Printf("\n*** problem # %d ***\n\n%s\n%s%s", s.problems, problemDiagram(position), header, solveRule)
		if !position.Over() {
			report = func(r engine.Result) { s.d.Print(s.row(position.Side(), r, r.Best()) + "\n") }
		}
	}
	result, err := s.d.Search(ctx, s.request(position), report)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return err
	}
	s.nodes, s.elapsed = s.nodes+max(result.Nodes, 1), s.elapsed+result.Elapsed
	verdict := s.judge(result.Best(), problem.Expected)
	if s.verbosity > 1 {
		s.d.Print(verdict + "\n" + solveRule)
	}
	s.printTable(fmt.Sprintf("%3d|%s%s\n", s.problems, s.row(position.Side(), result, result.Best()), verdict))
	return nil
}

func (s *solver) request(position board.Position) engine.Request {
	limits := s.limits(s.d.Options(), 0)
	req := engine.Request{Position: position, Limits: s.d.Bound(limits)}
	if untimed := req.Limits.MoveTime == 0 && s.gameTime == 0; untimed && position.Empties() <= limits.SolveFrom {
		if req.Goal = engine.ExactScore; s.alpha >= -1 && s.beta <= 1 {
			req.Goal = engine.WinDrawLoss
		}
	}
	return req
}

// judge compares a result with the scores in its file, and returns what to add to its row.
func (s *solver) judge(found engine.Line, expected []record.MoveScore) string {
	if len(expected) == 0 {
		return ""
	}
	score := discs(found)
	best := slices.MaxFunc(expected, func(a, b record.MoveScore) int { return a.Score - b.Score }).Score
	s.scoreError += max(best-score, score-best)
	at := slices.IndexFunc(expected, func(m record.MoveScore) bool { return m.Move == found.Move })
	if at < 0 {
		if score != best {
			return fmt.Sprintf(" Erroneous score: %+d expected", best)
		}
		return " "
	}
	if expected[at].Score != score {
		s.wrongScores++
	}
	loss := best - expected[at].Score
	if loss == 0 {
		return " "
	}
	s.wrongMoves, s.moveError = s.wrongMoves+1, s.moveError+loss
	var better strings.Builder
	for _, m := range expected {
		if m.Score == best && m.Move != board.NoMove {
			better.WriteString(moveText(m.Move) + " ")
		}
	}
	return fmt.Sprintf(" Erroneous move: %sexpected, with score %+d, error = %+d", &better, best, loss)
}

// summary always has Edax 4.4's last line, since scripts count lines from the end.
func (s *solver) summary(path string) string {
	speed := ""
	if ms := s.elapsed.Milliseconds(); ms > 0 {
		speed = fmt.Sprintf(" (%8d nodes/s).", s.nodes*1000/uint64(ms))
	}
	count := float64(max(s.problems, 1))
	return fmt.Sprintf("%.30s: %d nodes in %s%s\n", driver.ASCII(path), s.nodes, clockText(s.elapsed), speed) +
		fmt.Sprintf("%d positions; %d erroneous move; %d erroneous score; ", s.problems, s.wrongMoves, s.wrongScores) +
		fmt.Sprintf("mean absolute score error = %.3f; mean absolute move error = %.3f\n",
			float64(s.scoreError)/count, float64(s.moveError)/count)
}
