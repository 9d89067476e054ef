package engine

import (
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/referee"
)

var (
	randomPositions   = flag.Int("positions", 600, "how many random positions to hold the solver to the referee on")
	threadedPositions = flag.Int("threaded-positions", 8, "how many positions to solve on 1, 2 and 16 threads")
)

func mustSearch(t testing.TB, e *Engine, req Request) Result {
	t.Helper()
	result, err := e.Search(t.Context(), req, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func playOut(t *testing.T, p board.Position, moves []board.Square) board.Position {
	t.Helper()
	for _, move := range moves {
		var err error
		if p, err = p.Play(move); err != nil {
			t.Fatalf("line %v reaches %s: %v", moves, p, err)
		}
	}
	return p
}

// checkExact fails unless a line is proven, has the score, and plays out to it.
func checkExact(t *testing.T, start board.Position, line Line, want int) {
	t.Helper()
	p := playOut(t, start, line.PV)
	if line.Proof != Exact || line.Score != Score(want)*Disc || !p.Over() || p.FinalScore(start.Side()) != want ||
		len(line.PV) > 0 && line.PV[0] != line.Move {
		t.Fatalf("%s of %s: got %+v, which ends in %s; want %d", start.Rules(), start, line, p, want)
	}
}

func TestSolverMatchesMinimaxInAllGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range referee.Games() {
		e := New(Options{}, eval.Embedded)
		for i := range 90 {
			p := referee.RandomPosition(random, rules, i%8)
			checkExact(t, p, mustSearch(t, e, Request{Position: p, Goal: ExactScore}).Best(), referee.Minimax(rules, p.Board()))
		}
	}
}

// tinyEngine returns an engine whose table is one block, so that entries collide all the time.
func tinyEngine(threads int) *Engine {
	e := New(Options{Threads: threads}, eval.Embedded)
	e.table.limit = blockBuckets * bucketBytes
	return e
}

func TestSolverMatchesAlphaBeta(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for game, rules := range referee.Games() {
		engines := []*Engine{New(Options{}, eval.Embedded), tinyEngine(1)}
		count, most := *randomPositions, 14
		if game > 0 {
			count, most = count/10, 12
		}
		for i := range count {
			p := referee.RandomPosition(random, rules, i%(most+1))
			want := referee.Solve(p)
			for _, e := range engines {
				// Any window first, so that the full solve meets what that left in the tables.
				pivot := Score(2*random.IntN(rules.Size.Cells())+1-rules.Size.Cells()) * Disc
				if outcome := mustSearch(t, e, Request{Position: p, Goal: WinDrawLoss}).Best(); outcome.Proof < Outcome ||
					(outcome.Score > 0) != (want > 0) || (outcome.Score < 0) != (want < 0) {
					t.Fatalf("%s: the outcome is %+v, and the score %d", p, outcome, want)
				}
				if w := e.workers[0]; p.CanMove() {
					n := w.newNode(p.Board())
					if got := w.solve(&n, exact, pivot); got < min(pivot, Score(want)*Disc) || got > max(pivot, Score(want)*Disc) {
						t.Fatalf("%s: pivot %d gave %d, and the score is %d", p, pivot, got, want)
					}
				}
				checkExact(t, p, mustSearch(t, e, Request{Position: p, Goal: ExactScore}).Best(), want)
			}
		}
	}
}

func TestEveryMoveOfTheSolvedVariantEndgames(t *testing.T) {
	for name, variant := range map[string]board.Variant{"anti-8x8": board.Anti, "standard-10x10": board.Standard, "anti-10x10": board.Anti} {
		text, err := os.ReadFile("testdata/" + name + ".obf")
		if err != nil {
			t.Fatal(err)
		}
		e := New(Options{}, eval.Embedded)
		for problem := range strings.Lines(string(text)) {
			fields := strings.Split(strings.TrimRight(strings.ToLower(problem), ";\r\n"), "; ")
			p, want, scores := referee.Position(strings.ToUpper(fields[0]), variant), map[string]int{}, []int{}
			for _, field := range fields[1:] {
				move, score, _ := strings.Cut(field, ":")
				want[move], _ = strconv.Atoi(score)
				scores = append(scores, want[move])
			}
			for _, top := range []int{2, AllMoves} {
				e.Clear()
				lines := mustSearch(t, e, Request{Position: p, Goal: ExactScore, Top: top}).Lines
				var got []int
				for _, line := range lines {
					checkExact(t, p, line, want[line.Move.String()])
					got = append(got, int(line.Score/Disc))
				}
				if !slices.Equal(got, scores[:min(top, len(scores))]) {
					t.Errorf("%s: the best %d score %v, want the first of %v", p, top, got, scores)
				}
			}
		}
	}
}

func TestThreadsAgreeOnExactScores(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	single := New(Options{}, eval.Embedded)
	crews := []*Engine{New(Options{Threads: 2}, eval.Embedded), New(Options{Threads: 16}, eval.Embedded), tinyEngine(3)}
	for i := range *threadedPositions {
		req := Request{Position: referee.PlayedPosition(random, board.Othello(), 16+i%3), Goal: ExactScore}
		want := mustSearch(t, single, req).Best().Score
		for _, e := range crews {
			checkExact(t, req.Position, mustSearch(t, e, req).Best(), int(want/Disc))
		}
	}
}

// Another engine's threads once got this one wrong.
func TestReportedThreadingCase(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	p := referee.Position("--O-XO----OX-O--XXXXXO--XOXXOOO-XXXXXO--XXOXOOO-X-X-OX---X--XXX- X", board.Standard)
	checkExact(t, p, mustSearch(t, New(Options{Threads: 4}, eval.Embedded), Request{Position: p, Goal: ExactScore}).Best(), 6)
}

func TestANodeLimitNeverCutsAProvenLineShort(t *testing.T) {
	p := referee.Position("XXX-OOOOXXXXOXXXXOXXOO-XXOOOOO--XOXOOX--XOOXO---X-OOOO--XOOOO--- O", board.Standard)
	e, want := New(Options{}, eval.Embedded), referee.Solve(p)
	whole := mustSearch(t, e, Request{Position: p}).Nodes
	for nodes := whole * 9 / 10; nodes < 2*whole; nodes += whole / 40 {
		e.Clear()
		if line := mustSearch(t, e, Request{Position: p, Limits: Limits{Nodes: nodes}}).Best(); line.Proof == Exact {
			checkExact(t, p, line, want)
		}
	}
}
