package train

import "outflank/eval"

//go:noescape
func sumRowsAVX2(sums *[eval.Turns]vector, rows *vector, indexes, next *selection)

//go:noescape
func stepRowsAVX2(rows *vector, indexes *selection, steps *[eval.RowsRead]float32, gradients *[eval.Turns]vector, decay float32)
