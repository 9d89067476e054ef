package board

import "testing"

// EachKernels runs a test with each set of kernels that this CPU has.
func EachKernels(t *testing.T, test func(*testing.T)) {
	best := kernels
	defer func() { kernels = best }()
	for kernels = Plain; kernels <= best; kernels++ {
		t.Run(kernels.String(), test)
	}
}
