package main

// The layouts of eval.shuffles and eval.head.
const (
	features     = 48
	featureSlots = 64 // features, padded to two AVX-512 vectors of words
	digitPairs   = 5
	stepBytes    = 2 * featureSlots

	shuffleCell  = 0
	shuffleByte  = digitPairs * stepBytes
	shuffleBit   = 2 * digitPairs * stepBytes
	shuffleFirst = 3 * digitPairs * stepBytes

	headBias   = 0
	headWeight = 64

	lanes = 32
	turns = 4
)

func evalKernels(a asm) {
	for _, v := range a.instructionSets() {
		v.forward()
		v.function(v.name("rowIndexes"), "func(out, shuffles, b *byte)")
		v.rowIndexes(v.pointer("out"), v.pointer("shuffles"), v.pointer("b"), 0)
		v.finish()
	}
}

// rowIndexes stores each feature's row number, shifted left by scale. It reads
// the patterns straight off the bitboards, two base-3 digits at a step.
func (v simd) rowIndexes(out, shuffles, board mem, scale int) {
	digits := v.digitReader(shuffles, board)
	perVector := 4 * v.lanes()
	for first := 0; first < features; first += perVector {
		pairs := digitPairs
		if first >= 32 {
			pairs-- // the last four patterns have eight cells at most
		}
		var index vec
		for pair := pairs - 1; pair >= 0; pair-- {
			value := v.binary(v.VPMADDUBSW, digits(pair*stepBytes+2*first), v.each(0x0301030103010301))
			if index != nil {
				value = v.binary(v.VPADDW, value, v.binary(v.VPMULLW, index, v.each(0x0009000900090009)))
			}
			index = value
		}
		for i, half := range v.halves(index) {
			if at := 4 * (first + i*perVector/2); at < 4*features {
				rows := v.binary(v.VPADDD, v.unary(v.VPMOVZXWD, half), shuffles.Offset(shuffleFirst+at))
				if scale > 0 {
					rows = v.binary(v.VPSLLD, rows, imm(scale))
				}
				v.move(rows, out.Offset(at))
			}
		}
	}
}

// digitReader returns a function that gives, for the cells listed at an offset
// in the shuffles, 0 if empty, 1 if the mover's and 2 if the opponent's.
func (v simd) digitReader(shuffles, board mem) func(offset int) vec {
	ones := v.constant(0x0101010101010101)
	if v.avx512 {
		var cells [2]vec
		for i := range cells {
			own, opp := v.K(), v.K()
			v.KMOVQ(board.Offset(8*i), own)
			v.KMOVQ(board.Offset(16+8*i), opp)
			cells[i] = v.new()
			v.VMOVDQU8_Z(ones, own, cells[i])
			v.VPADDB(ones, ones, opp, cells[i])
		}
		return func(offset int) vec {
			r := v.load(shuffles.Offset(shuffleCell + offset))
			v.VPERMI2B(cells[1], cells[0], r)
			return r
		}
	}
	// Two loads a set: one would stall on the caller's two stores.
	set := func(at int) vec {
		r := v.new()
		v.VPBLENDD(imm(0xCC), v.broadcast(board.Offset(at+8)), v.broadcast(board.Offset(at)), r)
		return r
	}
	own, opp := set(0), set(16)
	return func(offset int) vec {
		bytes, bits := v.load(shuffles.Offset(shuffleByte+offset)), v.load(shuffles.Offset(shuffleBit+offset))
		has := func(set vec) vec { return v.binary(v.VPMINUB, v.and(v.binary(v.VPSHUFB, set, bytes), bits), ones) }
		theirs := has(opp)
		return v.binary(v.VPADDB, v.binary(v.VPADDB, theirs, theirs), has(own))
	}
}

func (v simd) halves(x vec) [2]op {
	if v.avx512 {
		high := v.YMM()
		v.VEXTRACTI64X4(imm(1), x, high)
		return [2]op{x.AsY(), high}
	}
	high := v.XMM()
	v.VEXTRACTI128(imm(1), x, high)
	return [2]op{x.AsX(), high}
}

// forward runs the whole net on one board.
func (v simd) forward() {
	v.function(v.name("forward"), "func(rows, shuffles, b, head *byte, ownRow, oppRow int) int32")
	offsets := v.alignedLocal(4 * features)
	v.rowIndexes(offsets, v.pointer("shuffles"), v.pointer("b"), 5)
	rows, head := v.pointer("rows"), v.pointer("head")

	perVector := 4 * v.lanes()
	var sums [turns][lanes / 16]vec
	addRow := func(turn int, row mem) {
		for part := range lanes / perVector {
			sums[turn][part] = v.accumulate(v.VPADDW, sums[turn][part], v.unary(v.VPMOVZXBW, row.Offset(part*perVector)))
		}
	}
	for feature := range features {
		offset := v.GP64()
		v.MOVL(offsets.Offset(4*feature), offset.As32())
		addRow(feature%turns, rows.Idx(offset, 1))
	}
	for _, name := range []string{"ownRow", "oppRow"} {
		row := v.param(name)
		v.SHLQ(imm(5), row)
		addRow(0, rows.Idx(row, 1))
	}

	var output vec
	for part := range lanes / perVector {
		turned := func(turn int) vec { return v.binary(v.VPSHUFB, sums[turn][part], v.rotation(turn)) }
		sum := v.binary(v.VPADDW, v.binary(v.VPADDW, sums[0][part], turned(1)), v.binary(v.VPADDW, turned(2), turned(3)))
		sum = v.binary(v.VPADDW, v.binary(v.VPADDW, sum, sum), head.Offset(headBias+2*part*perVector))
		sum = v.binary(v.VPMINSW, v.binary(v.VPMAXSW, sum, v.each(0)), v.each(0x03FF03FF03FF03FF))
		squared := v.binary(v.VPMULHRSW, v.binary(v.VPSLLW, sum, imm(5)), sum)
		output = v.accumulate(v.VPADDD, output, v.binary(v.VPMADDWD, squared, head.Offset(headWeight+2*part*perVector)))
	}
	v.returnSum32(output)
}

// accumulate adds x to a sum that may still be nil.
func (v simd) accumulate(add func(...op), sum, x vec) vec {
	if sum == nil {
		return x
	}
	return v.binary(add, sum, x)
}

// rotation is the byte shuffle that rotates each lane left by some words.
func (v simd) rotation(words int) op {
	const identity = uint64(0x0706050403020100)
	low := identity<<(16*words) | identity>>(64-16*words)
	return v.each(low, low+0x0808080808080808)
}

func (v simd) returnSum32(x vec) {
	if v.avx512 {
		halves := v.halves(x)
		v.avx512 = false
		x = v.binary(v.VPADDD, halves[0], halves[1])
	}
	halves, sum, other, result := v.halves(x), v.XMM(), v.XMM(), v.GP32()
	v.VPADDD(halves[0], halves[1], sum)
	for _, swap := range []int{0x4E, 0xB1} {
		v.VPSHUFD(imm(swap), sum, other)
		v.VPADDD(other, sum, sum)
	}
	v.VMOVD(sum, result)
	v.Store(result, v.ReturnIndex(0))
	v.finish()
}
