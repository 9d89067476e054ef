package train

import "outflank/eval"

//go:noescape
func sumRowsAVX2(sum *vector, rows *vector, indexes, next *selection)

//go:noescape
func stepRowsAVX2(rows *vector, indexes *selection, steps *[eval.RowsRead]float32, gradient *vector, decay float32)
