package engine

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"outflank/engine/board"
	"outflank/internal/memory"
)

// draft says how thoroughly a position was searched: a depth in plies, then
// the selective passes to the end of the game, and last the exact solve.
type draft uint8

const (
	firstPass draft = 100
	exact     draft = 127
)

const (
	// infinity lies beyond every score.
	infinity = 101 * Disc
	// noCell stands for the best move where none is known.
	noCell board.Cell = 127
)

// finding is what the table knows of a position, packed into one word.
type finding uint64

// The fields of a finding, by their lowest bit.
const (
	lowerBit   = 0
	upperBit   = 15
	cellBit    = 30
	draftBit   = 37
	epochBit   = 44
	ageBit     = 52
	versionBit = 56 // counts writes, so that a reader notices one
	lockBit    = 63

	epochs  = 1 << (ageBit - epochBit)
	ages    = 1 << (versionBit - ageBit)
	locked  = finding(1) << lockBit
	version = locked - 1<<versionBit

	nothing = finding(2*infinity)<<upperBit | finding(noCell)<<cellBit
)

func (f finding) lower() Score     { return Score(f>>lowerBit&0x7FFF) - infinity }
func (f finding) upper() Score     { return Score(f>>upperBit&0x7FFF) - infinity }
func (f finding) cell() board.Cell { return board.Cell(f >> cellBit & 0x7F) }
func (f finding) draft() draft     { return draft(f >> draftBit & 0x7F) }
func (f finding) epoch() uint8     { return uint8(f >> epochBit) }
func (f finding) age() uint8       { return uint8(f>>ageBit) % ages }

// settles returns a score, if the finding makes a search of a window needless.
func (f finding) settles(d draft, alpha, beta Score) (Score, bool) {
	if f.draft() < d {
		return 0, false
	}
	if lower := f.lower(); lower >= beta {
		return lower, true
	}
	return f.upper(), f.upper() <= alpha
}

// entry holds a whole position, so that no result rests on a hash. It is a
// sequence lock: the key is read between two equal reads of the finding.
type entry struct{ own, opp, high, finding atomic.Uint64 }

// bucket is one cache line.
type bucket [2]entry

const (
	bucketBytes = int(unsafe.Sizeof(bucket{}))
	// A 10x10 board has eight bits more than an entry's key. They choose the
	// bucket within a block, and so are verified too.
	blockBuckets = 256
)

// table is the transposition table that all threads share. A search uses only
// as much of it as it needs, which keeps small jobs in the CPU's cache.
type table struct {
	limit   int // in bytes, a multiple of a block
	array   *memory.Array[bucket]
	buckets []bucket // the part in use
	dirty   int      // how many buckets may not be zero
	// Entries of another epoch count as empty, and those of another age are replaced first.
	epoch, age uint8
}

// beginSearch puts about size bytes to use, or more if more are in use already.
// Sizes go in coarse steps, since what the table holds is lost when it grows.
func (t *table) beginSearch(size float64) error {
	n := 16 * blockBuckets
	for float64(n*bucketBytes) < min(size, float64(t.limit)) {
		n *= 4
	}
	if n = min(n, t.limit/bucketBytes); t.array == nil || len(t.array.Items) < n {
		t.free()
		array, err := memory.NewArray[bucket](n)
		if err != nil {
			return err
		}
		t.array, t.epoch = array, 1
	}
	if n > len(t.buckets) {
		t.clear() // an entry's place is part of its key
	}
	t.buckets = t.array.Items[:max(len(t.buckets), n)]
	t.dirty = max(t.dirty, len(t.buckets))
	t.age = (t.age + 1) % ages
	return nil
}

func (t *table) free() {
	t.array.Free()
	*t = table{limit: t.limit}
}

// clear empties the table, touching its memory only when the epochs run out.
func (t *table) clear() {
	if t.buckets == nil {
		return
	}
	t.buckets = nil
	if t.epoch++; t.epoch == 0 {
		clear(t.array.Items[:t.dirty])
		t.epoch, t.dirty = 1, 0
	}
}

func hash(b board.Board) uint64 {
	hi, lo := bits.Mul64(b.Own.Lo^b.Own.Hi<<13^0x9E3779B97F4A7C15, b.Opp.Lo^b.Opp.Hi<<17^0xD1B54A32D192ED03)
	return (hi ^ lo) * 0x2545F4914F6CDD1D
}

func highWord(b board.Board) uint64 { return b.Own.Hi | b.Opp.Hi<<36 }

func (t *table) bucket(b board.Board) *bucket {
	surplus := b.Opp.Hi >> 28
	b.Opp.Hi &= 1<<28 - 1
	index, _ := bits.Mul64(hash(b), uint64(len(t.buckets)))
	return &t.buckets[index^surplus]
}

func (e *entry) holds(b board.Board) bool {
	return e.own.Load() == b.Own.Lo && e.opp.Load() == b.Opp.Lo && e.high.Load() == highWord(b)
}

// probe returns what is known of b, or nothing. in is b's bucket.
func (t *table) probe(in *bucket, b board.Board) finding {
	for i := range in {
		e := &in[i]
		f := finding(e.finding.Load())
		if e.holds(b) && f.epoch() == t.epoch && f&locked == 0 && f == finding(e.finding.Load()) {
			return f
		}
	}
	return nothing
}

// store records the score that a search of the window (alpha, beta) gave, and
// the move that reached it. It gives up rather than wait for another thread.
func (t *table) store(in *bucket, b board.Board, d draft, alpha, beta, score Score, best board.Cell) {
	e, old, same := t.choose(in, b)
	lower, upper := -infinity, infinity
	if score > alpha {
		lower = score
	} else if best = noCell; same {
		best = old.cell() // the least bad move of a failure is no guide
	}
	if score < beta {
		upper = score
	}
	if same && old.draft() > d {
		return
	}
	// Selective searches may contradict each other, and then the newer holds.
	if same && old.draft() == d && max(lower, old.lower()) <= min(upper, old.upper()) {
		lower, upper = max(lower, old.lower()), min(upper, old.upper())
	}
	if old&locked != 0 || !e.finding.CompareAndSwap(uint64(old), uint64(old|locked)) {
		return
	}
	if !same {
		e.own.Store(b.Own.Lo)
		e.opp.Store(b.Opp.Lo)
		if high := highWord(b); e.high.Load() != high {
			e.high.Store(high)
		}
	}
	e.finding.Store(uint64(finding(lower+infinity)<<lowerBit | finding(upper+infinity)<<upperBit |
		finding(best)<<cellBit | finding(d)<<draftBit | finding(t.epoch)<<epochBit | finding(t.age)<<ageBit |
		(old+1<<versionBit)&version))
}

// choose returns b's entry in a bucket, or else the one that is least missed.
func (t *table) choose(in *bucket, b board.Board) (e *entry, old finding, same bool) {
	least := 1 << 30
	for i := range in {
		f := finding(in[i].finding.Load())
		worth := -1
		if f.epoch() == t.epoch {
			if in[i].holds(b) {
				return &in[i], f, true
			}
			worth = t.worth(&in[i], f)
		}
		if worth < least {
			e, old, least = &in[i], f, worth
		}
	}
	return e, old, false
}

// worth grows with the work that went into an entry, and fades with its age.
func (t *table) worth(e *entry, f finding) int {
	work := int(f.draft())
	if f.draft() >= firstPass {
		work = 100 - bits.OnesCount64(e.own.Load()|e.opp.Load()) - bits.OnesCount64(e.high.Load())
		if f.draft() == exact {
			work += 2
		}
	}
	return work + 64*(ages-int((t.age-f.age())%ages))
}
