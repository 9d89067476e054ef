package main

import "github.com/mmcloughlin/avo/reg"

const (
	floatRowBytes = 4 * lanes
	// rowsRead counts a position's rows: its features, and two for mobility,
	// which belong to turn 0.
	rowsRead = features + 2
)

func trainKernels(a asm) {
	v := simd{asm: a}
	v.sumRows()
	v.stepRows()
}

// eachRow calls visit with the number and the address of each row that a turn reads.
func (v simd) eachRow(turn int, rows, indexes mem, visit func(i int, row mem)) {
	for i := range rowsRead {
		if i < features && i%turns == turn || i >= features && turn == 0 {
			visit(i, rows.Idx(v.rowOffset(indexes, i), 1))
		}
	}
}

func (v simd) rowOffset(indexes mem, i int) reg.GPVirtual {
	offset := v.GP64()
	v.MOVL(indexes.Offset(4*i), offset.As32())
	v.SHLQ(imm(7), offset)
	return offset
}

// sumRows adds up each turn's rows, and prefetches those of the next sample.
func (v simd) sumRows() {
	v.function("sumRowsAVX2", "func(sums, rows, indexes, next *byte)")
	out, rows, indexes, next := v.pointer("sums"), v.pointer("rows"), v.pointer("indexes"), v.pointer("next")
	for turn := range turns {
		var sums [floatRowBytes / 32]vec
		v.eachRow(turn, rows, indexes, func(i int, row mem) {
			for part := range sums {
				sums[part] = v.accumulate(v.VADDPS, sums[part], v.load(row.Offset(32*part)))
			}
			ahead := rows.Idx(v.rowOffset(next, i), 1)
			v.PREFETCHT0(ahead)
			v.PREFETCHT0(ahead.Offset(64))
		})
		for part, sum := range sums {
			v.move(sum, out.Offset(turn*floatRowBytes+32*part))
		}
	}
	v.finish()
}

// stepRows moves each row against its turn's gradient, and shrinks it.
func (v simd) stepRows() {
	v.function("stepRowsAVX2", "func(rows, indexes, steps, gradients *byte, decay float32)")
	rows, indexes, steps, gradients := v.pointer("rows"), v.pointer("indexes"), v.pointer("steps"), v.pointer("gradients")
	decay := v.unary(v.VBROADCASTSS, v.paramAddress("decay"))
	for turn := range turns {
		var gradient [floatRowBytes / 32]vec
		for part := range gradient {
			gradient[part] = v.load(gradients.Offset(turn*floatRowBytes + 32*part))
		}
		v.eachRow(turn, rows, indexes, func(i int, row mem) {
			step := v.unary(v.VBROADCASTSS, steps.Offset(4*i))
			for part := range gradient {
				old := v.load(row.Offset(32 * part))
				pull := v.binary(v.VADDPS, v.binary(v.VMULPS, old, decay), gradient[part])
				v.move(v.binary(v.VSUBPS, old, v.binary(v.VMULPS, pull, step)), row.Offset(32*part))
			}
		})
	}
	v.finish()
}
