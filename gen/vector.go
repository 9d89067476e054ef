package main

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	op  = operand.Op
	mem = operand.Mem
	vec = reg.VecVirtual
)

// simd writes expressions over vectors of 64-bit lanes in one instruction set,
// so that a formula is written once for both.
type simd struct {
	asm
	avx512 bool
}

func (a asm) instructionSets() []simd { return []simd{{a, false}, {a, true}} }

func (v simd) name(kernel string) string {
	if v.avx512 {
		return kernel + "AVX512"
	}
	return kernel + "AVX2"
}

func (v simd) lanes() int {
	if v.avx512 {
		return 8
	}
	return 4
}

func (v simd) new() vec {
	if v.avx512 {
		return v.ZMM()
	}
	return v.YMM()
}

func imm(n int) op { return operand.U8(n) } //nolint:gosec // small literals

// param loads an integer or pointer argument.
func (a asm) param(name string) reg.GPVirtual {
	r := a.GP64()
	a.Load(a.Param(name), r)
	return r
}

func (a asm) pointer(name string) mem { return mem{Base: a.param(name)} }

// paramAddress returns where an argument lies on the stack.
func (a asm) paramAddress(name string) mem {
	basic, err := a.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

// table returns read-only memory that holds words, named after its content.
func (a asm) table(words ...uint64) mem {
	name := fmt.Sprintf("c%x", sha256.Sum256(fmt.Append(nil, words)))[:9]
	if !a.constants[name] {
		a.constants[name] = true
		a.StaticGlobal(name)
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for _, word := range words {
			a.AppendDatum(operand.U64(word))
		}
	}
	return operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
}

// each returns a vector whose lanes repeat words. The linker aligns data to 32
// bytes only, so a wide one is broadcast, and never straddles two cache lines.
func (v simd) each(words ...uint64) op {
	switch {
	case v.avx512 && len(words) == 1:
		return v.broadcast(v.table(words...))
	case v.avx512 && len(words) == 2:
		r := v.new()
		v.VBROADCASTI32X4(v.table(words...), r)
		return r
	}
	all := make([]uint64, v.lanes())
	for i := range all {
		all[i] = words[i%len(words)]
	}
	return v.table(all...)
}

func (v simd) broadcast(from op) vec { return v.unary(v.VPBROADCASTQ, from) }

// constant is each in a register.
func (v simd) constant(words ...uint64) vec {
	from := v.each(words...)
	if r, ok := from.(vec); ok {
		return r
	}
	return v.load(from)
}

func (v simd) load(from op) vec {
	r := v.new()
	v.move(from, r)
	return r
}

func (v simd) move(from, to op) {
	if v.avx512 {
		v.VMOVDQU64(from, to)
	} else {
		v.VMOVDQU(from, to)
	}
}

// unary and binary apply an instruction into a new register. Only the last
// operand may be in memory.
func (v simd) unary(instruction func(...op), a op) vec {
	r := v.new()
	instruction(a, r)
	return r
}

func (v simd) binary(instruction func(...op), a, b op) vec {
	r := v.new()
	instruction(b, a, r)
	return r
}

// bitwise picks between the two spellings of a bitwise instruction.
func (v simd) bitwise(avx512 func(...op), avx2 func(b, a, r op), a, b op) vec {
	if v.avx512 {
		return v.binary(avx512, a, b)
	}
	r := v.new()
	avx2(b, a, r)
	return r
}

func (v simd) and(a, b op) vec    { return v.bitwise(v.VPANDQ, v.VPAND, a, b) }
func (v simd) or(a, b op) vec     { return v.bitwise(v.VPORQ, v.VPOR, a, b) }
func (v simd) xor(a, b op) vec    { return v.bitwise(v.VPXORQ, v.VPXOR, a, b) }
func (v simd) notAnd(a, b op) vec { return v.bitwise(v.VPANDNQ, v.VPANDN, a, b) } // ^a & b
func (v simd) add(a, b op) vec    { return v.binary(v.VPADDQ, a, b) }

// shift is a way to move every lane's bits: by a constant, or by a vector.
type shift func(op) vec

func (v simd) up(n int) shift    { return func(a op) vec { return v.binary(v.VPSLLQ, a, imm(n)) } }
func (v simd) down(n int) shift  { return func(a op) vec { return v.binary(v.VPSRLQ, a, imm(n)) } }
func (v simd) upBy(n op) shift   { return func(a op) vec { return v.binary(v.VPSLLVQ, a, n) } }
func (v simd) downBy(n op) shift { return func(a op) vec { return v.binary(v.VPSRLVQ, a, n) } }

// The truth tables of VPTERNLOG's three inputs, to be combined with Go's operators.
const (
	inA = 0xF0
	inB = 0xCC
	inC = 0xAA
)

// ternary overwrites a with a function of three inputs. AVX-512 only.
func (v simd) ternary(truth int, a vec, b, c op) vec {
	if operand.IsMem(b) {
		b = v.load(b)
	}
	v.VPTERNLOGQ(imm(truth&0xFF), c, b, a)
	return a
}

// andOr returns a&b | c, and may overwrite a.
func (v simd) andOr(a vec, b, c op) vec {
	if v.avx512 {
		return v.ternary(inA&inB|inC, a, b, c)
	}
	return v.or(v.and(a, b), c)
}

// or3 returns a | b | c, and may overwrite a.
func (v simd) or3(a vec, b, c op) vec {
	if v.avx512 {
		return v.ternary(inA|inB|inC, a, b, c)
	}
	return v.or(v.or(a, b), c)
}

// count returns the number of set bits in each lane.
func (v simd) count(a vec) vec {
	if v.avx512 {
		return v.unary(v.VPOPCNTQ, a)
	}
	counts, nibble := v.constant(0x0302020102010100, 0x0403030203020201), v.each(0x0F0F0F0F0F0F0F0F)
	low := v.binary(v.VPSHUFB, counts, v.and(a, nibble))
	high := v.binary(v.VPSHUFB, counts, v.and(v.down(4)(a), nibble))
	r := v.new()
	v.VPSADBW(v.each(0), v.binary(v.VPADDB, low, high), r)
	return r
}

// alignedLocal returns stack space that starts on a cache line.
func (a asm) alignedLocal(size int) mem {
	address := a.GP64()
	a.LEAQ(a.AllocLocal(size+64).Offset(63), address)
	a.ANDQ(operand.I8(-64), address)
	return mem{Base: address}
}

// interleave writes independent pieces of code an instruction of each in turn,
// so that the CPU's scheduler has all their chains in view at once.
func (a asm) interleave(n int, piece func(i int)) {
	file, _ := a.Result() // errors are kept until the file is complete
	function := file.Functions()[len(file.Functions())-1]
	start, longest := len(function.Nodes), 0
	pieces := make([][]ir.Node, n)
	for i := range pieces {
		piece(i)
		pieces[i], function.Nodes = slices.Clone(function.Nodes[start:]), function.Nodes[:start]
		longest = max(longest, len(pieces[i]))
	}
	for step := range longest {
		for _, nodes := range pieces {
			if step < len(nodes) {
				function.Nodes = append(function.Nodes, nodes[step])
			}
		}
	}
}

// finish returns from a kernel that used wide registers.
func (a asm) finish() {
	a.VZEROUPPER()
	a.RET()
}
