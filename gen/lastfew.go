package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The last few empties by alpha-beta in scalar code. PEXT reads a line of the
// board as a byte, tables say what turns on it, and PDEP puts that back: half
// the latency of AVX2, which every mispredicted branch waits for. The search
// ends without branches: at four empties with AVX-512, and else at two.

// fewEmpties is endgame.fewEmpties.
const fewEmpties = 5

// The layouts of endgame.cellLines and endgame.cellTables.
const (
	linesMask     = 0
	linesFlips    = 32
	linesCounts   = 64
	linesBit      = 96
	linesQuadrant = 104
	tablesStars   = 64 * 128

	flipsTurned = 256 // in endgame.lineFlips
)

type gp = reg.GPVirtual

// lastFew writes the kernel for one variant and instruction set.
type lastFew struct {
	asm
	anti, avx512 bool
}

// level is the state of a node that loops over its moves.
type level struct {
	empties                     int
	own, opp, moves, odd, pivot mem
	best                        mem
}

func (k lastFew) slot() mem { return k.AllocLocal(8) }

func (k lastFew) copy(from op) gp {
	r := k.GP64()
	k.MOVQ(from, r)
	return r
}

func (k lastFew) write(name string) {
	k.Function(name)
	k.SignatureExpr("func(own, opp, moves, odd uint64, pivot int, tables *byte) int")
	top := level{
		fewEmpties, k.paramAddress("own"), k.paramAddress("opp"), k.paramAddress("moves"),
		k.paramAddress("odd"), k.paramAddress("pivot"), k.slot(),
	}
	best := k.tryMoves(top, k.param("tables"), func(_, own, opp gp, cell mem) gp { return k.flips(own, opp, cell) })
	k.Store(best, k.ReturnIndex(0))
	if k.avx512 {
		k.VZEROUPPER()
	}
	k.RET()
}

// tryMoves loops over a level's moves, those in odd quadrants first, until one
// passes the pivot. It returns the best score.
func (k lastFew) tryMoves(l level, table gp, flips func(index, own, opp gp, cell mem) gp) gp {
	k.MOVQ(operand.I32(-66), l.best)
	loop := fmt.Sprint("move", l.empties)
	k.Label(loop)
	moves := k.copy(l.moves)
	first, index := k.copy(moves), k.GP64()
	k.ANDQ(l.odd, first)
	k.CMOVQEQ(moves, first)
	k.TZCNTQ(first, index)
	k.BTRQ(index, moves)
	k.MOVQ(moves, l.moves)
	cell := k.lines(k.copy(index), table)
	own, opp := k.copy(l.own), k.copy(l.opp)
	own, opp = k.play(own, opp, flips(index, own, opp, cell), cell)

	var score gp
	switch {
	case l.empties == 5 && k.avx512:
		score = lastFourOf(k, own, opp, table)
	case l.empties == 3:
		score = k.two(own, opp, table)
	default:
		score = k.below(l, own, opp, cell, table)
	}
	k.NEGQ(score)
	k.CMPQ(score, l.best)
	k.CMOVQLT(l.best, score)
	k.MOVQ(score, l.best)
	// One branch serves both ways out.
	open := k.copy(score)
	k.SUBQ(l.pivot, open)
	k.SARQ(imm(63), open)
	k.TESTQ(open, l.moves)
	k.JNZ(operand.LabelRef(loop))
	return score
}

// below solves what a move on a cell has left. It finds the moves by working
// out all their flips, which costs less than guessing wrong which are legal.
func (k lastFew) below(parent level, own, opp gp, played mem, table gp) gp {
	l := level{parent.empties - 1, k.slot(), k.slot(), k.slot(), k.slot(), k.slot(), k.slot()}
	odd, pivot, flipsByCell := k.copy(parent.odd), k.copy(parent.pivot), k.AllocLocal(8*64)
	k.XORQ(played.Offset(linesQuadrant), odd)
	k.MOVQ(odd, l.odd)
	k.NEGQ(pivot)
	k.MOVQ(pivot, l.pivot)

	return k.withPass(own, opp, l.empties, func() { k.NEGQ(l.pivot) }, func() {
		empty, moves := k.empty(own, opp), k.GP64()
		k.XORQ(moves, moves)
		for range l.empties {
			index := k.takeLowest(empty)
			cell := k.lines(k.copy(index), table)
			flips := k.flips(own, opp, cell)
			k.MOVQ(flips, flipsByCell.Idx(index, 8))
			k.TESTQ(flips, flips)
			k.CMOVQNE(cell.Offset(linesBit), flips)
			k.ORQ(flips, moves)
		}
		k.MOVQ(moves, l.moves)
	}, func() gp {
		k.MOVQ(own, l.own)
		k.MOVQ(opp, l.opp)
		return k.tryMoves(l, table, func(index, _, _ gp, _ mem) gp { return k.copy(flipsByCell.Idx(index, 8)) })
	})
}

// two solves two empties exactly.
func (k lastFew) two(own, opp, table gp) gp {
	empty := k.empty(own, opp)
	cells := [2]mem{k.lines(k.takeLowest(empty), table), k.lines(k.takeLowest(empty), table)}
	var flips [2]gp
	return k.withPass(own, opp, 2, func() {}, func() {
		flips = [2]gp{k.flips(own, opp, cells[0]), k.flips(own, opp, cells[1])}
		k.ORQ(flips[1], k.copy(flips[0]))
	}, func() gp {
		var replies [2]gp
		for i, turned := range flips {
			next := k.copy(opp)
			k.XORQ(turned, next)
			replies[i] = k.one(next, cells[1-i])
			k.TESTQ(turned, turned)
			k.CMOVQEQ(k.table(66), replies[i])
		}
		k.CMPQ(replies[1], replies[0])
		k.CMOVQLT(replies[1], replies[0])
		k.NEGQ(replies[0])
		return replies[0]
	})
}

// withPass runs findMoves, which sets the zero flag if there is none, and then
// search. If the mover is blocked it swaps the sides and calls onPass first.
func (k lastFew) withPass(own, opp gp, empties int, onPass, findMoves func(), search func() gp) gp {
	passed, score := k.slot(), k.GP64() // passed is 0 or -1
	find, found, done := fmt.Sprint("find", empties), fmt.Sprint("found", empties), fmt.Sprint("done", empties)
	k.MOVQ(operand.I32(0), passed)
	k.Label(find)
	findMoves()
	k.JNZ(operand.LabelRef(found))
	k.XCHGQ(own, opp)
	onPass()
	k.XORQ(operand.I8(-1), passed)
	k.JNZ(operand.LabelRef(find))

	scores := make([]uint64, 64)
	for discs := range scores {
		lead := 2*discs - (64 - empties)
		final := lead + empties*min(max(lead, -1), 1)
		if k.anti {
			final = -final
		}
		scores[discs] = uint64(final) //nolint:gosec // two's complement is meant
	}
	finals := k.GP64()
	k.LEAQ(k.table(scores...), finals)
	k.POPCNTQ(own, score)
	k.MOVQ(mem{Base: finals, Index: score, Scale: 8}, score)
	k.JMP(operand.LabelRef(done))

	k.Label(found)
	k.MOVQ(search(), score)
	k.XORQ(passed, score)
	k.SUBQ(passed, score)
	k.Label(done)
	return score
}

// one returns the mover's score when only a cell is empty, and overwrites own.
// The tables hold twice the discs that the mover would turn, and in the next
// byte those that the opponent would.
func (k lastFew) one(own gp, cell mem) gp {
	var sum gp
	for axis := range 4 {
		line, counts := k.GP64(), k.copy(cell.Offset(linesCounts+8*axis))
		k.PEXTQ(cell.Offset(linesMask+8*axis), own, line)
		k.MOVWLZX(mem{Base: counts, Index: line, Scale: 2}, line.As32())
		if axis == 0 {
			sum = line
		} else {
			k.ADDQ(line, sum)
		}
	}
	k.POPCNTQ(own, own)
	k.LEAQ(mem{Base: own, Index: own, Scale: 1, Disp: -64}, own) // with the cell to the opponent
	won, taken, lost := k.GP64(), k.GP64(), k.copy(sum)
	k.MOVBLZX(sum.As8L(), won.As32())
	k.LEAQ(mem{Base: own, Index: won, Scale: 1, Disp: 2}, taken)
	k.SHRQ(imm(8), lost)
	// The mover gets the cell with a move, or with the lead when nobody can move.
	behind := k.copy(own)
	k.SHRQ(imm(63), behind)
	k.SUBQ(lost, own)
	k.ORQ(behind, sum)
	k.CMOVQEQ(taken, own)
	k.TESTQ(won, won)
	k.CMOVQNE(taken, own)
	if k.anti {
		k.NEGQ(own)
	}
	return own
}

func (k lastFew) flips(own, opp gp, cell mem) (all gp) {
	for axis := range 4 {
		mask, tables := k.copy(cell.Offset(linesMask+8*axis)), mem{Base: k.copy(cell.Offset(linesFlips + 8*axis))}
		ours, line := k.GP64(), k.GP64()
		k.PEXTQ(mask, opp, line)
		k.PEXTQ(mask, own, ours)
		k.MOVBLZX(tables.Idx(line, 1), line.As32())
		k.ANDL(ours.As32(), line.As32())
		k.MOVBLZX(tables.Idx(line, 1).Offset(flipsTurned), line.As32())
		k.PDEPQ(mask, line, line)
		if axis == 0 {
			all = line
		} else {
			k.ORQ(line, all)
		}
	}
	return all
}

// play returns the next mover's discs and the opponent's, in the same registers.
func (k lastFew) play(own, opp, flips gp, cell mem) (nextOwn, nextOpp gp) {
	k.ORQ(cell.Offset(linesBit), own)
	k.XORQ(flips, opp)
	k.ORQ(flips, own)
	return opp, own
}

func (k lastFew) empty(own, opp gp) gp {
	empty := k.copy(own)
	k.ORQ(opp, empty)
	k.NOTQ(empty)
	return empty
}

func (k lastFew) takeLowest(set gp) gp {
	index := k.GP64()
	k.TZCNTQ(set, index)
	k.BLSRQ(set, set)
	return index
}

// lines turns a cell's number into the address of its endgame.cellLines.
func (k lastFew) lines(index, table gp) mem {
	k.SHLQ(imm(7), index)
	k.ADDQ(table, index)
	return mem{Base: index}
}
