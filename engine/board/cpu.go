package board

import (
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// Kernels is a set of kernels, named for the instructions that it needs.
type Kernels uint8

// The sets, slowest first. A CPU that runs one runs those before it.
const (
	Plain Kernels = iota
	AVX2
	AVX512
)

var kernelNames = []string{"plain", "avx2", "avx512"}

// String returns the name that OUTFLANK_CPU takes.
func (k Kernels) String() string { return kernelNames[k] }

// kernels is the set in use; errKernels says why OUTFLANK_CPU was not obeyed.
var kernels, errKernels = chooseKernels(os.Getenv("OUTFLANK_CPU"))

// ActiveKernels returns the set in use: the best that the CPU runs, capped by
// the environment variable OUTFLANK_CPU.
func ActiveKernels() Kernels { return kernels }

// CheckKernels returns an error if OUTFLANK_CPU names no set of kernels.
func CheckKernels() error { return errKernels }

func chooseKernels(limit string) (Kernels, error) {
	best, x := Plain, &cpu.X86
	if x.HasAVX2 && x.HasFMA && x.HasBMI1 && x.HasBMI2 && x.HasPOPCNT && runtime.GOARCH == "amd64" {
		best = AVX2
		if x.HasAVX512F && x.HasAVX512VL && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512CD &&
			x.HasAVX512VBMI && x.HasAVX512VBMI2 && x.HasAVX512VNNI && x.HasAVX512GFNI &&
			x.HasAVX512VPOPCNTDQ && x.HasAVX512BITALG {
			best = AVX512
		}
	}
	if limit = strings.TrimSpace(limit); limit == "" {
		return best, nil
	}
	ceiling, err := parseName[Kernels]("OUTFLANK_CPU value", limit, kernelNames)
	if err != nil {
		return best, err
	}
	return min(best, ceiling), nil
}
