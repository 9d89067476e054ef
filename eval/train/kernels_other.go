//go:build !amd64

package train

import "outflank/eval"

// Only plain kernels are ever chosen here; these let the dispatch compile.

func sumRowsAVX2(*vector, *vector, *selection, *selection) { panic("unreachable") }

func stepRowsAVX2(*vector, *selection, *[eval.RowsRead]float32, *vector, float32) {
	panic("unreachable")
}
