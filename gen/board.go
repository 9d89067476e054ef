package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of board.Children and board.Ordering.
const (
	maxMoves     = 96
	childKeys    = 0
	childOwn     = 8 * maxMoves
	childOpp     = 16 * maxMoves
	childReplies = 24 * maxMoves

	weightReply         = 0
	weightCornerReply   = 8
	weightIsolatedReply = 16
	weightExposed       = 24
	weightLoose         = 32
	weightCell          = 40
)

func boardKernels(a asm) {
	for _, v := range a.instructionSets() {
		v.expand()
	}
	simd{asm: a}.mobility()
	simd{asm: a}.wideReach()
}

// expand makes a vector of children at a time.
func (v simd) expand() {
	v.function(v.name("expand"), "func(out *byte, own, opp, moves uint64, weights *byte)")
	out, moves, weights := v.pointer("out"), v.param("moves"), v.pointer("weights")
	index := v.constant(0, 1, 2, 3, 4, 5, 6, 7)
	if !v.avx512 {
		// Readers take the keys eight at a time.
		v.move(v.constant(allOnes), out.Offset(childKeys+32))
	}

	v.Label("next")
	cell, cost := v.takeMoves(moves, weights.Offset(weightCell))
	own, opp := v.broadcast(v.paramAddress("own")), v.broadcast(v.paramAddress("opp"))
	bit := v.upBy(cell)(v.constant(1))
	flips := v.flips(own, opp, cell, bit)
	own, opp = v.xor(opp, flips), v.or3(flips, own, bit)
	v.move(own, out.Offset(childOwn))
	v.move(opp, out.Offset(childOpp))
	discs := v.or(own, opp)

	weigh := func(feature vec, weight int) {
		cost = v.add(cost, v.binary(v.VPMULUDQ, feature, v.broadcast(weights.Offset(weight))))
	}
	nearEmpty := v.beside(v.xor(discs, v.each(allOnes)))
	weigh(v.count(v.and(opp, nearEmpty)), weightExposed)
	held := v.and(opp, v.each(corners))
	weigh(v.count(v.notAnd(v.andOr(v.beside(held), opp, held), v.each(cornerFlanks))), weightLoose)
	label := v.or3(v.up(8)(cell), index, v.unusedLanes(bit))
	replies := v.notAnd(discs, v.reach(own, opp))
	v.move(replies, out.Offset(childReplies))
	weigh(v.count(replies), weightReply)
	weigh(v.count(v.notAnd(nearEmpty, replies)), weightIsolatedReply)
	weigh(v.count(v.and(replies, v.each(corners))), weightCornerReply)
	v.move(v.or(v.up(16)(cost), label), out.Offset(childKeys))

	v.ADDQ(imm(8*v.lanes()), out.Base)
	v.VPADDQ(v.each(uint64(v.lanes())), index, index) //nolint:gosec // 4 or 8
	v.TESTQ(moves, moves)
	v.JNZ(operand.LabelRef("next"))
	v.finish()
}

// takeMoves removes a vector's worth of the lowest moves, and returns their
// cells, 64 in an unused lane, and what the table costs has for each.
func (v simd) takeMoves(moves reg.GPVirtual, costs mem) (cell, cost vec) {
	if v.avx512 {
		mask, rest, cells := v.K(), v.GP64(), v.constant(0x4040404040404040)
		v.KMOVQ(moves, mask)
		v.VPCOMPRESSB(v.load(v.byteIndexes()), mask, cells)
		v.MOVQ(operand.I32(-256), rest)
		v.PDEPQ(moves, rest, moves)
		cell = v.unary(v.VPMOVZXBQ, cells.AsX())
		return cell, v.and(v.binary(v.VPERMB, cell, costs), v.each(0xFF))
	}
	packed := v.GP64() // a cell and its cost in each 16 bits
	for lane := range 4 {
		c, pair := v.GP64(), v.GP64()
		v.TZCNTQ(moves, c)
		v.BLSRQ(moves, moves)
		v.MOVBQZX(costs.Idx(c, 1), pair)
		v.SHLQ(imm(8), pair)
		v.ORQ(c, pair)
		if lane == 0 {
			packed = pair
		} else {
			v.SHLQ(imm(16*lane), pair)
			v.ORQ(pair, packed)
		}
	}
	x := v.XMM()
	v.VMOVQ(packed, x)
	pairs := v.unary(v.VPMOVZXWQ, x)
	return v.and(pairs, v.each(0xFF)), v.down(8)(pairs)
}

// byteIndexes returns the bytes 0, 1, 2 and so on.
func (v simd) byteIndexes() mem {
	words := make([]uint64, v.lanes())
	for i := range words {
		words[i] = 0x0706050403020100 + 0x0808080808080808*uint64(i) //nolint:gosec // under 8
	}
	return v.table(words...)
}

// unusedLanes returns all ones where bit is zero.
func (v simd) unusedLanes(bit vec) vec {
	if v.avx512 {
		return v.binary(v.VPSRAQ, v.notAnd(bit, v.add(bit, v.each(allOnes))), imm(63))
	}
	r := v.new()
	v.VPCMPEQQ(v.each(0), bit, r)
	return r
}

// mobility finds both sides' moves, with the four axes in the lanes.
func (v simd) mobility() {
	v.function("bothMovesAVX2", "func(own, opp uint64) (ownMoves, oppMoves uint64)")
	own, opp := v.broadcast(v.paramAddress("own")), v.broadcast(v.paramAddress("opp"))
	ours, theirs := v.reachByAxis(own, opp), v.reachByAxis(opp, own)
	v.returnPair(v.notAnd(v.or(own, opp), v.unions(ours, theirs)))
}

// unions merges a's lanes into the even lanes, and b's into the odd ones.
func (v simd) unions(a, b vec) vec {
	return v.or(v.binary(v.VPUNPCKLQDQ, a, b), v.binary(v.VPUNPCKHQDQ, a, b))
}

// returnPair returns the union of the even lanes, and that of the odd ones.
func (v simd) returnPair(lanes vec) {
	x := v.XMM()
	v.VEXTRACTI128(imm(1), lanes, x)
	v.VPOR(lanes.AsX(), x, x)
	first, second := v.GP64(), v.GP64()
	v.VMOVQ(x, first)
	v.VPEXTRQ(imm(1), x, second)
	v.Store(first, v.ReturnIndex(0))
	v.Store(second, v.ReturnIndex(1))
	v.finish()
}
