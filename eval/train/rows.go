package train

import (
	"outflank/engine/board"
	"outflank/eval"
)

// sumRows adds up the selected rows of each turn, into sums that are zero.
func sumRows(sums *[eval.Turns]vector, rows []vector, selected, next *selection) {
	if board.ActiveKernels() >= board.AVX2 {
		sumRowsAVX2(sums, &rows[0], selected, next)
	} else {
		sumRowsPlain(sums, rows, selected)
	}
}

func sumRowsPlain(sums *[eval.Turns]vector, rows []vector, selected *selection) {
	for i, row := range selected {
		sum := &sums[eval.TurnOf(i)]
		for lane, x := range &rows[row] {
			sum[lane] += x
		}
	}
}

// stepRows moves each selected row against its turn's gradient, and shrinks it.
func stepRows(rows []vector, selected *selection, steps *[eval.RowsRead]float32, gradients *[eval.Turns]vector) {
	if board.ActiveKernels() >= board.AVX2 {
		stepRowsAVX2(&rows[0], selected, steps, gradients, rowDecay)
	} else {
		stepRowsPlain(rows, selected, steps, gradients)
	}
}

func stepRowsPlain(rows []vector, selected *selection, steps *[eval.RowsRead]float32, gradients *[eval.Turns]vector) {
	for turn := range gradients {
		for i, index := range selected {
			if eval.TurnOf(i) != turn {
				continue
			}
			row := &rows[index]
			for lane, gradient := range &gradients[turn] {
				row[lane] -= steps[i] * (gradient + rowDecay*row[lane])
			}
		}
	}
}
