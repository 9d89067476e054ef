package main

import "github.com/mmcloughlin/avo/reg"

// The last four empties without a branch, on AVX-512.
//
// All 24 orders of play are searched at once. Each 128-bit lane follows one
// first move, each of three vectors one second move, and each half of a lane
// one third move. Naming the empties 0 to 3, the moves after a first move a
// are a^1, a^2 and a^3 in some order.
//
// A move is worked out on its eight rays, each gathered into a byte by GFNI,
// where an addition finds the end of a run. Values are final disc counts.

// star holds, for the cell of each lane, the fields of endgame.star.
type star struct {
	cross, gather, neighbours vec
	// Registers are too few for the other fields: they are kept on the stack,
	// and put in order, if there is one, when they are needed.
	kept  [3]mem
	order op
}

const (
	fieldScatter = iota
	fieldBit
	fieldFull
)

const (
	// reverseBits is the matrix that reverses a byte.
	reverseBits = 0x8040201008040201
)

// lastFour writes one variant's kernel.
type lastFour struct {
	simd
	anti bool
	// better and worse pick between two of the mover's counts.
	better, worse func(...op)
	// Masks of the ray bytes that are not the row's, and of those read backwards.
	offRow, backwards reg.OpmaskVirtual
	stack             mem
	used              *int
}

// lastFourOf solves four empties exactly.
func lastFourOf(few lastFew, own, opp, tables gp) gp {
	v := simd{few.asm, true}
	k := lastFour{simd: v, anti: few.anti, offRow: v.byteMask(0xEE), backwards: v.byteMask(0xF0)}
	k.stack, k.used = v.alignedLocal(5*64), new(int)
	if k.better, k.worse = v.VPMAXSQ, v.VPMINSQ; k.anti {
		k.better, k.worse = k.worse, k.better
	}
	var empties [4]mem
	for i, empty := 0, few.empty(own, opp); i < len(empties); i++ {
		empties[i] = few.lines(few.takeLowest(empty), tables).Offset(tablesStars)
	}
	first := k.loadStars(empties)
	var pair, turned vec
	var legal reg.OpmaskVirtual
	return few.withPass(own, opp, 4, func() {}, func() {
		ours, theirs := v.broadcast(own), v.broadcast(opp)
		pair, turned = k.lows(ours, theirs), k.turned(k.rays(ours, first), k.rays(theirs, first), first)
		legal = k.isNonZero(turned)
		v.KORTESTB(legal, legal)
	}, func() gp { return k.afterFirst(pair, turned, legal, first) })
}

// afterFirst returns the score. pair has the mover's discs and the opponent's,
// by halves, and turned1 is what each first move turns.
func (k lastFour) afterFirst(pair, turned1 vec, legal1 reg.OpmaskVirtual, first star) gp {
	pair = k.ternary(inA^inB^inC, k.swap(pair), k.scatter(turned1, first), k.and(k.field(first, fieldBit), k.each(0, allOnes)))

	// The second move is tried for both sides, one in each half, in case of a pass.
	var seconds [3]star
	var both [3]vec
	k.interleave(3, func(i int) {
		seconds[i] = k.permuted(first, i+1, i+1)
		rays := k.rays(pair, seconds[i])
		both[i] = k.turned(rays, k.swap(rays), seconds[i])
	})
	anyTurned := k.or3(k.load(both[0]), both[1], both[2])
	passed := k.whereZero(k.lows(anyTurned, anyTurned))
	own, opp := k.lows(pair, pair), k.highs(pair, pair)
	own, opp = k.choose(passed, opp, own), k.choose(passed, own, opp)
	// With no second move at all, the count is that of a game that ends here.
	unplayed := k.keep(k.choose(k.whereZero(k.or(anyTurned, k.swap(anyTurned))), k.finalCount(own, 3), k.worst()))
	kept := k.keep(passed)

	var nextOwn, nextOpp, counts [3]vec
	var legal2 [3]reg.OpmaskVirtual
	k.interleave(3, func(i int) {
		turned := k.andOr(k.highs(both[i], both[i]), passed, k.lows(both[i], both[i]))
		flips := k.scatter(turned, seconds[i])
		nextOwn[i], nextOpp[i] = k.xor(opp, flips), k.or3(flips, own, k.field(seconds[i], fieldBit))
		legal2[i] = k.isNonZero(turned)
	})
	k.interleave(3, func(i int) {
		counts[i] = k.lastTwo(nextOwn[i], nextOpp[i], k.permuted(first, (i+1)%3+1, (i+2)%3+1))
	})
	best := k.load(unplayed)
	for i, count := range counts {
		k.better(count, best, legal2[i], best)
	}
	count := k.worst()
	k.VMOVDQA64(k.choose(k.load(kept), best, k.complement(best)), legal1, count)
	return k.bestScore(count)
}

// lastTwo returns the final count of opp, who has just moved. Each half of a
// lane tries one of the two empties first.
func (k lastFour) lastTwo(own, opp vec, s star) vec {
	ownRays, oppRays := k.rays(own, s), k.rays(opp, s)
	turned := k.turned(ownRays, oppRays, s)
	afterPass := k.turned(oppRays, ownRays, s)
	passed := k.whereZero(k.or(turned, k.swap(turned)))
	turned = k.andOr(afterPass, passed, turned)
	waiting := k.choose(passed, own, opp)

	// The halves change places, to meet the stars of the last empty.
	count := k.lastOne(k.swap(k.xor(waiting, k.scatter(turned, s))), s)
	swapped := k.swap(turned)
	unplayed := k.choose(k.whereZero(k.or(turned, swapped)), k.finalCount(waiting, 2), k.complement(k.worst()))
	count = k.choose(k.whereZero(swapped), unplayed, count)
	count = k.binary(k.worse, count, k.swap(count))
	return k.choose(passed, k.complement(count), count)
}

// lastOne returns the mover's final count.
func (k lastFour) lastOne(own vec, s star) vec {
	ownRays := k.rays(own, s)
	oppRays := k.xor(ownRays, k.field(s, fieldFull))
	lost, won := k.count(k.turned(oppRays, ownRays, s)), k.count(k.turned(ownRays, oppRays, s))
	count := k.choose(k.whereZero(lost), k.finalCount(own, 1), k.binary(k.VPSUBQ, k.count(own), lost))
	return k.choose(k.whereZero(won), count, k.add(k.add(k.count(own), k.each(1)), won))
}

// loadStars returns the four empties' stars, one to a 128-bit lane.
func (k lastFour) loadStars(empties [4]mem) star {
	var fields [6]vec
	for lane, empty := range empties {
		for i := range fields {
			if field := empty.Offset(16 * i); lane == 0 {
				fields[i] = k.new()
				k.VBROADCASTI32X4(field, fields[i])
			} else {
				k.VINSERTI32X4(imm(lane), field, fields[i], fields[i])
			}
		}
	}
	s := star{cross: fields[0], gather: fields[1], neighbours: fields[2]}
	for i := range s.kept {
		s.kept[i] = k.keep(fields[3+i])
	}
	return s
}

// keep puts a vector aside on the stack.
func (k lastFour) keep(x vec) mem {
	at := k.stack.Offset(*k.used)
	k.move(x, at)
	*k.used += 64
	return at
}

// permuted gives the halves of lane a the stars of the empties a^low and a^high.
func (k lastFour) permuted(s star, low, high int) star {
	order := make([]uint64, 8)
	for i := range order {
		order[i] = uint64(i ^ 2*[]int{low, high}[i%2])
	}
	s.order = k.table(order...)
	index := k.load(s.order)
	for _, field := range []*vec{&s.cross, &s.gather, &s.neighbours} {
		*field = k.binary(k.VPERMQ, index, *field)
	}
	return s
}

// field returns one of a star's kept fields.
func (k lastFour) field(s star, i int) vec {
	if s.order == nil {
		return k.load(s.kept[i])
	}
	return k.binary(k.VPERMQ, k.load(s.order), s.kept[i])
}

// rays gathers a set's cells on each ray into a byte, the farther the higher.
func (k lastFour) rays(set vec, s star) vec {
	r := k.binary(k.VPMULTISHIFTQB, s.gather, set)
	k.VGF2P8AFFINEQB(imm(0), k.and(set, s.cross), s.gather, k.offRow, r)
	k.VGF2P8AFFINEQB(imm(0), k.each(reverseBits), r, k.backwards, r)
	return r
}

// turned returns the discs that a move turns, as rays. The addition carries
// through the opponent's run, and lands on the own disc that anchors it, if any.
func (k lastFour) turned(ownRays, oppRays vec, s star) vec {
	anchors := k.and(k.binary(k.VPADDB, oppRays, s.neighbours), ownRays)
	return k.binary(k.VPSUBUSB, anchors, s.neighbours)
}

// scatter undoes rays.
func (k lastFour) scatter(rays vec, s star) vec {
	lines, byRow, offRow := k.load(rays), k.new(), k.new()
	k.VGF2P8AFFINEQB(imm(0), k.each(reverseBits), rays, k.backwards, lines)
	k.VGF2P8AFFINEQB(imm(0), lines, k.constant(0x0102040810204080), byRow)
	k.VGF2P8AFFINEQB(imm(0), k.field(s, fieldScatter), byRow, offRow)
	row := k.ternary((inA|inB)&inC, k.down(32)(lines), lines, k.each(0xFF))
	return k.andOr(offRow, s.cross, k.binary(k.VPROLVQ, row, s.gather))
}

// finalCount returns a side's discs if the game ends with some cells empty.
func (k lastFour) finalCount(discs vec, empties int) vec {
	words := make([]uint64, 8)
	for n := range 64 {
		count := n + min(max((2*n-(64-empties))*empties+empties/2, 0), empties)
		words[n/8] |= uint64(count) << (n % 8 * 8) //nolint:gosec // under 128
	}
	return k.binary(k.VPERMB, k.count(discs), k.table(words...))
}

func (k lastFour) bestScore(counts vec) gp {
	half, quarter, score := k.YMM(), k.XMM(), k.GP64()
	k.VEXTRACTI64X4(imm(1), counts, half)
	k.better(counts.AsY(), half, half)
	k.VEXTRACTI32X4(imm(1), half, quarter)
	k.better(half.AsX(), quarter, quarter)
	k.VMOVQ(quarter, score)
	k.LEAQ(mem{Base: score, Index: score, Scale: 1, Disp: -64}, score)
	if k.anti {
		k.NEGQ(score)
	}
	return score
}

// worst is a count that no move can fall short of.
func (k lastFour) worst() vec {
	if k.anti {
		return k.constant(64)
	}
	return k.constant(0)
}

func (k lastFour) complement(count vec) vec { return k.binary(k.VPSUBQ, k.constant(64), count) }

func (k lastFour) swap(x vec) vec     { return k.binary(k.VPSHUFD, x, imm(0x4E)) }
func (k lastFour) lows(a, b vec) vec  { return k.binary(k.VPUNPCKLQDQ, a, b) }
func (k lastFour) highs(a, b vec) vec { return k.binary(k.VPUNPCKHQDQ, a, b) }

// whereZero returns all ones in the lanes that are zero. A mask register would
// take half as long again to get to its use.
func (k lastFour) whereZero(x vec) vec {
	return k.add(k.binary(k.VPMINUQ, x, k.each(1)), k.each(allOnes))
}

func (k lastFour) isNonZero(x vec) reg.OpmaskVirtual {
	mask := k.K()
	k.VPTESTMQ(x, x, mask)
	return mask
}

// choose returns ifSet where mask is set, and otherwise elsewhere.
func (k lastFour) choose(mask, ifSet, otherwise vec) vec {
	return k.ternary(inA&inB|^inA&inC, k.load(mask), ifSet, otherwise)
}

// byteMask returns a mask that picks the same bytes of every lane.
func (v simd) byteMask(bytes uint64) reg.OpmaskVirtual {
	mask := v.K()
	v.KMOVQ(v.table(bytes*0x0101010101010101), mask)
	return mask
}
