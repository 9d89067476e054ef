package train

import (
	"outflank/engine/board"
	"outflank/eval"
)

// rotated returns the lane that a turn's lane is added into.
func rotated(lane, turn int) int { return lane&^3 | (lane+turn)&3 }

// sumRows adds up the selected rows into a sum that is zero. next is only prefetched.
func sumRows(sum *vector, rows []vector, selected, next *selection) {
	if board.ActiveKernels() >= board.AVX2 {
		sumRowsAVX2(sum, &rows[0], selected, next)
	} else {
		sumRowsPlain(sum, rows, selected)
	}
}

func sumRowsPlain(sum *vector, rows []vector, selected *selection) {
	for i, row := range selected {
		for lane, x := range &rows[row] {
			sum[rotated(lane, eval.TurnOf(i))] += x
		}
	}
}

// stepRows moves each selected row against the sum's gradient, and shrinks it.
func stepRows(rows []vector, selected *selection, steps *[eval.RowsRead]float32, gradient *vector) {
	if board.ActiveKernels() >= board.AVX2 {
		stepRowsAVX2(&rows[0], selected, steps, gradient, rowDecay)
	} else {
		stepRowsPlain(rows, selected, steps, gradient)
	}
}

func stepRowsPlain(rows []vector, selected *selection, steps *[eval.RowsRead]float32, gradient *vector) {
	for turn := range eval.Turns {
		for i, index := range selected {
			if eval.TurnOf(i) != turn {
				continue
			}
			row := &rows[index]
			for lane, x := range row {
				row[lane] -= steps[i] * (gradient[rotated(lane, turn)] + rowDecay*x)
			}
		}
	}
}
