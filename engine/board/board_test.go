package board_test

import (
	"math/rand/v2"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

// eachBoard calls check with seeded random boards of both sizes and all stages.
func eachBoard(n int, check func(board.Size, board.Board, *rand.Rand)) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		size := []board.Size{board.Size8, board.Size10}[i%2]
		check(size, referee.RandomPosition(random, board.Rules{Size: size}, random.IntN(size.Cells()-4)).Board(), random)
	}
}

func TestMovesAndFlipsMatchTheReferee(t *testing.T) {
	board.EachKernels(t, func(t *testing.T) {
		eachBoard(2000, func(size board.Size, b board.Board, _ *rand.Rand) {
			want, wantReplies := referee.Moves(size, b), referee.Moves(size, b.Passed())
			if got := size.Moves(b); got != want {
				t.Fatalf("Moves(%x) = %x, want %x", b, got, want)
			}
			if own, opp := size.BothMoves(b); own != want || opp != wantReplies {
				t.Fatalf("BothMoves(%x) = %x, %x, want %x, %x", b, own, opp, want, wantReplies)
			}
			for cell := range board.Cell(size.Cells()) {
				if got, want := size.Flips(b, cell), referee.Flips(size, b, cell); !b.Discs().Has(cell) && got != want {
					t.Fatalf("Flips(%x, %d) = %x, want %x", b, cell, got, want)
				}
			}
		})
	})
}

func TestExpandMatchesTheReferee(t *testing.T) {
	weights := board.OrderingWeights{Reply: 251, CornerReply: 199, IsolatedReply: 151, Exposed: 101, Loose: 53,
		Cell: [...]uint8{1, 2, 3, 4, 5, 6, 7, 8, 9, 255}}
	quadrant := [4][4]int{{1, 2, 3, 4}, {2, 5, 6, 7}, {3, 6, 8, 9}, {4, 7, 9, 255}}
	board.EachKernels(t, func(t *testing.T) {
		var children board.Children
		eachBoard(2000, func(size board.Size, b board.Board, _ *rand.Rand) {
			moves := referee.Moves(size, b)
			if moves.Empty() {
				return
			}
			keys := size.Expand(&children, b, moves, weights.Ordering())
			if size == board.Size8 {
				for i := len(keys); i < 8; i++ {
					if children.Keys[i] != board.NoKey {
						t.Fatalf("%x: key %d of %d moves is %x", b, i, len(keys), children.Keys[i])
					}
				}
			}
			i := 0
			for cell := range moves.Cells() {
				want := b.After(cell, referee.Flips(size, b, cell))
				wantMoves := referee.Moves(size, want)
				cost := 251*wantMoves.Count() + 199*wantMoves.And(size.Corners()).Count()
				if size == board.Size8 {
					cost += quadrant[min(cell/8, 7-cell/8)][min(cell%8, 7-cell%8)] + costOnlyOn8x8(want, wantMoves)
				}
				got, gotMoves := size.Child(&children, i)
				if key := keys[i]; got != want || gotMoves != wantMoves || key.Cell() != cell || key.Index() != i || key.Cost() != cost {
					t.Fatalf("%x after %d: got %x, moves %x, key %x; want %x, moves %x, cost %x", b, cell, got, gotMoves, key, want, wantMoves, cost)
				}
				if terms := size.OrderingTerms(b, cell); weights.Cost(&terms) != float32(cost) {
					t.Fatalf("%x after %d: the terms %v do not sum to %d", b, cell, terms, cost)
				}
				i++
			}
		})
	})
}

// costOnlyOn8x8 weighs a child's isolated replies, exposed discs and loose corners.
func costOnlyOn8x8(b board.Board, replies board.Bits) (cost int) {
	distance := func(a, b board.Cell) int {
		across, down := int(a%8)-int(b%8), int(a/8)-int(b/8)
		return across*across + down*down
	}
	for cell := range board.Cell(64) {
		nearEmpty := false
		for other := range board.Cell(64) {
			nearEmpty = nearEmpty || other != cell && distance(cell, other) <= 2 && !b.Discs().Has(other)
		}
		if replies.Has(cell) && !nearEmpty {
			cost += 151
		}
		if b.Opp.Has(cell) && nearEmpty {
			cost += 101
		}
		for _, corner := range []board.Cell{0, 7, 56, 63} {
			if distance(cell, corner) <= 1 && !(b.Opp.Has(cell) && b.Opp.Has(corner)) {
				cost += 53
			}
		}
	}
	return cost
}

func TestSymmetriesKeepTheRules(t *testing.T) {
	eachBoard(200, func(size board.Size, b board.Board, _ *rand.Rand) {
		p := board.NewPosition(board.Rules{Size: size}, b, board.Black)
		canonical, _ := p.Canonical()
		for y := range board.Symmetries {
			image := p.Transform(y)
			if got, by := image.Canonical(); got != canonical || image.Transform(by) != got || image.Transform(y.Inverse()) != p {
				t.Fatalf("symmetry %d of %s does not lead back", y, p)
			}
			for _, move := range p.Moves() {
				want, _ := p.Play(move)
				if got, err := image.Play(y.Square(size, move)); err != nil || got != want.Transform(y) {
					t.Fatalf("symmetry %d of %s changes what %s does", y, p, move)
				}
			}
		}
	})
}

func TestStableDiscsNeverTurn(t *testing.T) {
	found := 0
	eachBoard(200, func(size board.Size, b board.Board, random *rand.Rand) {
		start := board.NewPosition(board.Rules{Size: size}, b, board.Black)
		stable := start.Stable()
		found += stable.Count()
		for p := start; !p.Over(); {
			if p = p.WithSide(board.Color(random.IntN(2))); p.CanMove() {
				p, _ = p.Play(p.Moves()[random.IntN(len(p.Moves()))])
			}
			if p.Discs(board.Black).And(stable) != start.Discs(board.Black).And(stable) {
				t.Fatalf("a stable disc of %s turned in %s", start, p)
			}
		}
	})
	if found == 0 {
		t.Error("no disc was stable")
	}
}
