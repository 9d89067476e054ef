package endgame

import (
	"math/rand/v2"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

// solvers returns a solver for each kernel that this CPU runs.
func solvers(variant board.Variant) (all []*Solver) {
	for _, k := range []kernel{plain, bmi2, avx512}[:board.ActiveKernels()+1] {
		s := NewSolver(variant, (&board.OrderingWeights{Reply: 2, CornerReply: 1}).Ordering())
		s.kernel = k | s.kernel&anti
		all = append(all, s)
	}
	return all
}

// checkBound fails unless got lies between the pivot and the true score.
func checkBound(t *testing.T, s *Solver, p board.Position, pivot, got, want int) {
	t.Helper()
	if got < min(pivot, want) || got > max(pivot, want) || got%2 != 0 {
		t.Fatalf("kernel %b: %s at pivot %d gave %d, and the score is %d", s.kernel, p, pivot, got, want)
	}
}

func TestLastFewKernelsMatchMinimax(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, rules := range referee.Games()[:2] {
		all := solvers(rules.Variant)
		for range 3000 {
			p := referee.RandomPosition(random, rules, fewEmpties)
			if p.Empties() != fewEmpties || !p.CanMove() {
				continue
			}
			b, want := p.Board(), referee.Minimax(rules, p.Board())
			for _, s := range all {
				for _, pivot := range []int{want - 1, want + 1, 2*random.IntN(64) - 63} {
					if -64 < pivot && pivot < 64 {
						checkBound(t, s, p, pivot, s.solveFew(b.Own.Lo, b.Opp.Lo, board.Size8.Moves(b).Lo, random.Uint64(), pivot), want)
					}
				}
			}
		}
	}
}

func TestSolveBoundsTheScoreAtEveryPivot(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, rules := range referee.Games()[:2] {
		all := solvers(rules.Variant)
		for i := range 300 {
			p := referee.RandomPosition(random, rules, i%(MaxEmpties+1))
			if p.Empties() > MaxEmpties {
				continue
			}
			b, want := p.Board(), referee.Solve(p)
			for _, s := range all {
				for _, n := range random.Perm(66) {
					got, _ := s.Solve(b.Own.Lo, b.Opp.Lo, board.Size8.Moves(b).Lo, 2*n-65)
					checkBound(t, s, p, 2*n-65, got, want)
				}
			}
		}
	}
}

func TestStableMatchesTheRules(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 500 {
		p := referee.RandomPosition(random, board.Othello(), random.IntN(20))
		b := p.Board()
		if got, want := stable(b.Opp.Lo, b.Discs().Lo), p.Stable().And(b.Opp).Lo; got != want {
			t.Fatalf("%s: got %x, want %x", p, got, want)
		}
	}
}

func TestSlowPEXT(t *testing.T) {
	// Zen 2, Excavator, Zen 3, Zen 5, Haswell.
	for signature, want := range map[uint32]bool{0x00870F10: true, 0x00660F01: true, 0x00A20F10: false, 0x00B00F21: false, 0x000306C3: false} {
		if slowPEXT(signature) != want {
			t.Errorf("slowPEXT(%#x) = %t", signature, !want)
		}
	}
}
