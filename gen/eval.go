package main

import "slices"

// The layouts of eval.shuffles, eval.view and eval.head.
const (
	features   = 64
	digitPairs = 5
	stepBytes  = 2 * features

	shuffleCell  = 0
	shuffleByte  = digitPairs * stepBytes
	shuffleBit   = 2 * digitPairs * stepBytes
	shuffleFirst = 3 * digitPairs * stepBytes

	viewOwn      = 0
	viewOpp      = 16
	viewOwnMoves = 32
	viewOppMoves = 48
	viewDiscs    = 64
	viewMobility = 80

	headBias   = 0
	headWeight = 2 * lanes

	lanes = 64
	turns = 4
	// rowsRead counts a board's rows: its features, and two for mobility,
	// which belong to turn 0.
	rowsRead = features + 2
)

func turnOf(row int) int {
	if row >= features {
		return 0
	}
	return row % turns
}

// featureGroup is a run of features that read their cells alike.
type featureGroup struct {
	first, end int
	pairs      int // of digits, in the longest
	radix      uint64
	// sets are those of the view that count 1, 2 and 4 in a digit.
	sets []int
}

var featureGroups = []featureGroup{
	{0, 32, 5, 3, []int{viewOwn, viewOpp}},
	{32, 48, 4, 3, []int{viewOwn, viewOpp}},
	{48, 64, 3, 5, []int{viewOwnMoves, viewOppMoves, viewDiscs}},
}

func evalKernels(a asm) {
	for _, v := range a.instructionSets() {
		v.forward()
		v.function(v.name("select"), "func(out, shuffles, v *byte)")
		v.selectRows(v.pointer("out"), v.pointer("shuffles"), v.pointer("v"), 0)
		v.finish()
	}
}

// selectRows stores the number of each row, shifted left by scale. It reads
// the patterns straight off the bitboards, two digits at a step.
func (v simd) selectRows(out, shuffles, view mem, scale int) {
	const everyWord = 0x0001000100010001
	perVector := 4 * v.lanes()
	var digits func(offset int) vec
	for i, g := range featureGroups {
		if i == 0 || g.radix != featureGroups[i-1].radix {
			digits = v.digitReader(shuffles, view, g.sets)
		}
		for first := g.first; first < g.end; first += perVector {
			var index vec
			for pair := g.pairs - 1; pair >= 0; pair-- {
				value := v.binary(v.VPMADDUBSW, digits(pair*stepBytes+2*first), v.each((g.radix<<8|1)*everyWord))
				if index != nil {
					value = v.binary(v.VPADDW, value, v.binary(v.VPMULLW, index, v.each(g.radix*g.radix*everyWord)))
				}
				index = value
			}
			for half := 0; half < 2 && first+half*perVector/2 < g.end; half++ {
				at := 4 * (first + half*perVector/2)
				rows := v.binary(v.VPADDD, v.unary(v.VPMOVZXWD, v.half(index, half)), shuffles.Offset(shuffleFirst+at))
				if scale > 0 {
					rows = v.binary(v.VPSLLD, rows, imm(scale))
				}
				v.move(rows, out.Offset(at))
			}
		}
	}
	for i := range rowsRead - features {
		row := v.GP32()
		v.MOVL(view.Offset(viewMobility+4*i), row)
		v.SHLL(imm(scale), row)
		v.MOVL(row, out.Offset(4*(features+i)))
	}
}

// digitReader returns a function that gives the digits of the cells listed at
// an offset in the shuffles.
func (v simd) digitReader(shuffles, view mem, sets []int) func(offset int) vec {
	const everyByte = 0x0101010101010101
	if v.avx512 {
		var cells [2]vec
		for word := range cells {
			cells[word] = v.new()
			for i, set := range sets {
				members := v.K()
				v.KMOVQ(view.Offset(set+8*word), members)
				if worth := v.constant(everyByte << i); i == 0 {
					v.VMOVDQU8_Z(worth, members, cells[word])
				} else {
					v.VPADDB(worth, cells[word], members, cells[word])
				}
			}
		}
		return func(offset int) vec {
			r := v.load(shuffles.Offset(shuffleCell + offset))
			v.VPERMI2B(cells[1], cells[0], r)
			return r
		}
	}
	ones, loaded := v.constant(everyByte), make([]vec, len(sets))
	for i, set := range sets {
		// Two loads a set: one would stall on the caller's two stores.
		loaded[i] = v.new()
		v.VPBLENDD(imm(0xCC), v.broadcast(view.Offset(set+8)), v.broadcast(view.Offset(set)), loaded[i])
	}
	return func(offset int) (digits vec) {
		bytes, bits := v.load(shuffles.Offset(shuffleByte+offset)), v.load(shuffles.Offset(shuffleBit+offset))
		for _, set := range slices.Backward(loaded) {
			if digits != nil {
				digits = v.binary(v.VPADDB, digits, digits)
			}
			digits = v.accumulate(v.VPADDB, digits, v.binary(v.VPMINUB, v.and(v.binary(v.VPSHUFB, set, bytes), bits), ones))
		}
		return digits
	}
}

// half returns the low half of x, or with 1 its high half.
func (v simd) half(x vec, which int) op {
	switch {
	case which == 0 && v.avx512:
		return x.AsY()
	case which == 0:
		return x.AsX()
	case v.avx512:
		high := v.YMM()
		v.VEXTRACTI64X4(imm(1), x, high)
		return high
	}
	high := v.XMM()
	v.VEXTRACTI128(imm(1), x, high)
	return high
}

// forward runs the whole net on one board.
func (v simd) forward() {
	v.function(v.name("forward"), "func(rows, shuffles, v, head *byte) int32")
	offsets := v.alignedLocal(4 * rowsRead)
	v.selectRows(offsets, v.pointer("shuffles"), v.pointer("v"), 6)
	rows, head := v.pointer("rows"), v.pointer("head")

	// A row's bytes are added as words, and its odd bytes once more on their
	// own. Taking those away leaves the sums of the even ones.
	vectorBytes := 8 * v.lanes()
	even, odd := make([]vec, lanes/vectorBytes), make([]vec, lanes/vectorBytes)
	for turn := turns - 1; turn >= 0; turn-- {
		words, highs := make([]vec, len(even)), make([]vec, len(even))
		v.eachRow(turn, func(i int) {
			offset := v.GP64()
			v.MOVL(offsets.Offset(4*i), offset.As32())
			for part := range words {
				x := v.load(rows.Idx(offset, 1).Offset(part * vectorBytes))
				highs[part] = v.accumulate(v.VPADDW, highs[part], v.binary(v.VPSRLW, x, imm(8)))
				words[part] = v.accumulate(v.VPADDW, words[part], x)
			}
		})
		for part := range words {
			if turn < turns-1 { // the later turns move up a lane, within their groups of four
				even[part], odd[part] = v.binary(v.VPSHUFB, odd[part], v.each(0x0504070601000302, 0x0D0C0F0E09080B0A)), even[part]
			}
			even[part] = v.accumulate(v.VPADDW, even[part], v.binary(v.VPSUBW, words[part], v.binary(v.VPSLLW, highs[part], imm(8))))
			odd[part] = v.accumulate(v.VPADDW, odd[part], highs[part])
		}
	}

	var output vec
	for part, sum := range slices.Concat(even, odd) {
		sum = v.binary(v.VPADDW, v.binary(v.VPADDW, sum, sum), head.Offset(headBias+part*vectorBytes))
		sum = v.binary(v.VPMINSW, v.binary(v.VPMAXSW, sum, v.each(0)), v.each(0x03FF03FF03FF03FF))
		squared := v.binary(v.VPMULHRSW, v.binary(v.VPSLLW, sum, imm(5)), sum)
		output = v.accumulate(v.VPADDD, output, v.binary(v.VPMADDWD, squared, head.Offset(headWeight+part*vectorBytes)))
	}
	v.returnSum32(output)
}

// eachRow calls visit with the place in the selection of each row that a turn reads.
func (v simd) eachRow(turn int, visit func(i int)) {
	for i := range rowsRead {
		if turnOf(i) == turn {
			visit(i)
		}
	}
}

// accumulate adds x to a sum that may still be nil.
func (v simd) accumulate(add func(...op), sum, x vec) vec {
	if sum == nil {
		return x
	}
	return v.binary(add, sum, x)
}

func (v simd) returnSum32(x vec) {
	if v.avx512 {
		low, high := v.half(x, 0), v.half(x, 1)
		v.avx512 = false
		x = v.binary(v.VPADDD, low, high)
	}
	sum, other, result := v.XMM(), v.XMM(), v.GP32()
	v.VPADDD(v.half(x, 0), v.half(x, 1), sum)
	for _, swap := range []int{0x4E, 0xB1} {
		v.VPSHUFD(imm(swap), sum, other)
		v.VPADDD(other, sum, sum)
	}
	v.VMOVD(sum, result)
	v.Store(result, v.ReturnIndex(0))
	v.finish()
}
