package endgame

import (
	"math/bits"

	"outflank/engine/board"
)

// kernel names the code that solves fewEmpties.
type kernel uint8

const (
	anti kernel = 1 << iota // with any of the others
	plain
	bmi2
	avx512
)

func chooseKernel(variant board.Variant) kernel {
	k := plain
	switch active := board.ActiveKernels(); {
	case active == board.AVX512:
		k = avx512
	case active == board.AVX2 && !slowPEXT(cpuSignature()):
		k = bmi2
	}
	if variant == board.Anti {
		k |= anti
	}
	return k
}

// slowPEXT reports whether a CPU runs PEXT in microcode, as AMD's families 15h
// to 18h do: up to Zen 2. No Intel CPU has those numbers.
func slowPEXT(signature uint32) bool {
	family := signature>>8&0xF + signature>>20&0xFF
	return 0x15 <= family && family <= 0x18
}

// cellTables is what the kernels know of each cell. The layout is shared with gen.
type cellTables struct {
	lines [64]cellLines
	stars [64]star
}

var tables = &cellTables{tabulateLines(), tabulateStars()}

// solveFew solves fewEmpties, for a mover who has moves.
func (s *Solver) solveFew(own, opp, moves, odd uint64, pivot int) int {
	switch s.kernel {
	case avx512:
		return lastFewAVX512(own, opp, moves, odd, pivot, tables)
	case bmi2:
		return lastFewBMI2(own, opp, moves, odd, pivot, tables)
	case avx512 | anti:
		return lastFewAntiAVX512(own, opp, moves, odd, pivot, tables)
	case bmi2 | anti:
		return lastFewAntiBMI2(own, opp, moves, odd, pivot, tables)
	}
	return s.tryEach(own, opp, moves, odd, pivot, false)
}

// tryEach solves up to fewEmpties by trying each of candidates, those in
// odd quadrants first.
func (s *Solver) tryEach(own, opp, candidates, odd uint64, pivot int, passed bool) int {
	empty := ^(own | opp)
	best := -beyond
	for candidates != 0 && best < pivot {
		next := candidates & odd
		if next == 0 {
			next = candidates
		}
		cell := board.Cell(bits.TrailingZeros64(next) & 63)
		candidates ^= 1 << cell
		flips := board.Flips8(own, opp, cell)
		if flips == 0 {
			continue
		}
		ours, left := own|flips|1<<cell, empty^1<<cell
		switch {
		case left&(left-1) != 0:
			best = max(best, -s.tryEach(opp^flips, ours, left&board.Beside8(ours), odd^quadrants[cell], -pivot, false))
		case left != 0:
			best = max(best, -s.sign*lastMargin(opp^flips, bits.TrailingZeros64(left)))
		default:
			best = s.finalScore(ours, opp^flips)
		}
	}
	switch {
	case best > -beyond:
		return best
	case passed:
		return s.finalScore(own, opp)
	}
	return -s.tryEach(opp, own, empty, odd, -pivot, true)
}
