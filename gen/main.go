// Command gen writes the project's amd64 assembly. Run it from its own
// directory, or with `make generate`.
//
// Every kernel has a twin in plain Go beside the generated file, which says
// what it computes and which the tests hold it to.
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"
)

// asm is the assembly file being written.
type asm struct {
	*build.Context
	constants map[string]bool
}

func main() {
	for dir, kernels := range map[string]func(asm){
		"engine/board":   boardKernels,
		"engine/endgame": endgameKernels,
		"engine":         engineKernels,
		"eval":           evalKernels,
		"eval/train":     trainKernels,
	} {
		if err := generate(filepath.Join("..", dir), kernels); err != nil {
			log.Fatalf("%s: %v", dir, err)
		}
	}
}

func generate(dir string, kernels func(asm)) error {
	a := asm{build.NewContext(), map[string]bool{}}
	kernels(a)
	file, err := a.Result()
	if err != nil {
		return err
	}
	for _, f := range file.Functions() {
		fuseBroadcasts(f)
	}
	if err := pass.Compile.Execute(file); err != nil {
		return err
	}
	config := printer.Config{Name: "gen", Pkg: filepath.Base(dir)}
	text, err := printer.NewGoAsm(config).Print(file)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "kernels_amd64.s"), text, 0o644) //nolint:gosec // source code
}

// function starts a kernel. Its Go declaration is written by hand, with the
// real pointer types, and go vet checks that the two agree.
func (a asm) function(name, signature string) {
	a.Function(name)
	a.Attributes(attr.NOSPLIT)
	a.SignatureExpr(signature)
}

func engineKernels(a asm) {
	a.function("prefetch", "func(b *byte)")
	a.PREFETCHT0(a.pointer("b"))
	a.RET()
}

func endgameKernels(a asm) {
	for i, variant := range []string{"", "Anti"} {
		lastFew{a, i == 1, false}.write("lastFew" + variant + "BMI2")
		lastFew{a, i == 1, true}.write("lastFew" + variant + "AVX512")
	}
	a.function("cpuSignature", "func() uint32")
	a.MOVL(operand.U32(1), reg.EAX)
	a.XORL(reg.ECX, reg.ECX)
	a.CPUID()
	a.Store(reg.EAX, a.ReturnIndex(0))
	a.RET()
}
