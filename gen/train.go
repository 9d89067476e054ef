package main

// The trainer's kernels wait for memory, so AVX2 serves every CPU that has it.

const (
	floatRowBytes = 4 * lanes
	rowVectors    = floatRowBytes / 32
	// The shuffles that move each of four floats up a lane, and down.
	laneUp, laneDown = 0x93, 0x39
)

func trainKernels(a asm) {
	v := simd{asm: a}
	v.sumRows()
	v.stepRows()
}

// rowAt returns the address of the i-th row of a selection.
func (v simd) rowAt(rows, indexes mem, i int) mem {
	offset := v.GP64()
	v.MOVL(indexes.Offset(4*i), offset.As32())
	v.SHLQ(imm(8), offset)
	return rows.Idx(offset, 1)
}

// sumRows adds up the rows, rotated by their turns, and prefetches those of the next sample.
func (v simd) sumRows() {
	v.function("sumRowsAVX2", "func(sum, rows, indexes, next *byte)")
	out, rows, indexes, next := v.pointer("sum"), v.pointer("rows"), v.pointer("indexes"), v.pointer("next")
	var sums [rowVectors]vec
	for turn := turns - 1; turn >= 0; turn-- {
		for part := 0; part < len(sums) && turn < turns-1; part++ {
			sums[part] = v.binary(v.VPERMILPS, sums[part], imm(laneUp))
		}
		v.eachRow(turn, func(i int) {
			row, ahead := v.rowAt(rows, indexes, i), v.rowAt(rows, next, i)
			for part := range sums {
				sums[part] = v.accumulate(v.VADDPS, sums[part], v.load(row.Offset(32*part)))
				if part%2 == 0 {
					v.PREFETCHT0(ahead.Offset(32 * part))
				}
			}
		})
	}
	for part, sum := range sums {
		v.move(sum, out.Offset(32*part))
	}
	v.finish()
}

// stepRows moves each row against the gradient, rotated back by its turn, and shrinks it.
func (v simd) stepRows() {
	v.function("stepRowsAVX2", "func(rows, indexes, steps, gradient *byte, decay float32)")
	rows, indexes, steps, from := v.pointer("rows"), v.pointer("indexes"), v.pointer("steps"), v.pointer("gradient")
	decay := v.unary(v.VBROADCASTSS, v.paramAddress("decay"))
	var gradient [rowVectors]vec
	for turn := range turns {
		for part := range gradient {
			if turn == 0 {
				gradient[part] = v.load(from.Offset(32 * part))
			} else {
				gradient[part] = v.binary(v.VPERMILPS, gradient[part], imm(laneDown))
			}
		}
		v.eachRow(turn, func(i int) {
			row, step := v.rowAt(rows, indexes, i), v.unary(v.VBROADCASTSS, steps.Offset(4*i))
			for part := range gradient {
				x := v.load(row.Offset(32 * part))
				pull := v.load(x)
				v.VFMADD213PS(gradient[part], decay, pull)
				v.VFNMADD231PS(step, pull, x)
				v.move(x, row.Offset(32*part))
			}
		})
	}
	v.finish()
}
