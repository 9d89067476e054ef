package engine

import (
	"math/rand/v2"
	"sync"
	"testing"

	"outflank/engine/board"
)

func oneBlockTable(t *testing.T) *table {
	tb := &table{limit: blockBuckets * bucketBytes}
	if err := tb.beginSearch(0); err != nil {
		t.Fatal(err)
	}
	return tb
}

func TestEveryBitOfABoardIsVerified(t *testing.T) {
	tb := oneBlockTable(t)
	var b board.Board
	tb.store(tb.bucket(b), b, exact, 0, 0, Disc, 5)
	for cell := range board.Cell(100) {
		for _, other := range []board.Board{{Own: board.Bit(cell)}, {Opp: board.Bit(cell)}} {
			if tb.bucket(other) == tb.bucket(b) && tb.probe(tb.bucket(other), other) != nothing {
				t.Errorf("%x finds the entry of the empty board", other)
			}
		}
	}
}

func TestClearForgetsThroughEveryEpoch(t *testing.T) {
	tb := oneBlockTable(t)
	var b board.Board
	tb.store(tb.bucket(b), b, exact, 0, 0, Disc, 5)
	if f := tb.probe(tb.bucket(b), b); f.lower() != Disc || f.upper() != infinity || f.cell() != 5 || f.draft() != exact {
		t.Fatalf("got %x", f)
	}
	for clears := range 2 * epochs {
		tb.clear()
		if err := tb.beginSearch(0); err != nil || tb.probe(tb.bucket(b), b) != nothing {
			t.Fatalf("after %d clears the entry is back (error %v)", clears+1, err)
		}
	}
}

func TestEntriesAreNeverReadTorn(t *testing.T) {
	tb := oneBlockTable(t)
	var threads sync.WaitGroup
	for seed := range uint64(4) {
		threads.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 200_000 {
				// Boards that share half their key, all in one bucket.
				own, opp := random.Uint64N(3), random.Uint64N(3)
				b, score := board.Board{Own: board.Bits{Lo: own}, Opp: board.Bits{Lo: opp}}, Score(3*own+opp)
				if f := tb.probe(&tb.buckets[0], b); f != nothing && f.lower() != score {
					t.Errorf("board %d has the score of board %d", score, f.lower())
					return
				}
				tb.store(&tb.buckets[0], b, exact, -infinity, infinity, score, 0)
			}
		})
	}
	threads.Wait()
}

func TestGrowingForgetsEntriesThatMoved(t *testing.T) {
	tb := &table{limit: 4 << 20}
	for _, size := range []int{tb.limit, 0} {
		if tb.clear(); tb.beginSearch(float64(size)) != nil {
			t.Fatal("no memory")
		}
	}
	var b board.Board
	was := tb.bucket(b)
	tb.store(was, b, exact, 0, 0, Disc, 5)
	if err := tb.beginSearch(float64(tb.limit)); err != nil || tb.probe(was, b) != nothing {
		t.Errorf("the entry outlived the growth (error %v)", err)
	}
}
