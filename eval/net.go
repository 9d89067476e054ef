// Package eval is the pattern evaluator.
//
// A board selects one row of 32 numbers for each of 12 patterns in each of 4
// quarter turns, and one for each side's mobility. The rows are summed, each
// turn's sum rotated so that the corners can be told apart. A head, one for
// each number of empties, adds a bias, clamps, squares and weighs the sum.
package eval

import (
	"encoding/binary"
	"math/bits"
	"runtime"

	"outflank/engine/board"
	"outflank/internal/memory"
)

// Fixed-point scales: the stored value of 1.0.
const (
	rowScale    = 512
	sumScale    = 1024
	weightScale = 2048
	// rowZero is added to a row's values, so that they sum as unsigned bytes.
	rowZero = 128

	// OutputDiscs is the score of an output of 1.0.
	OutputDiscs = 16
	// RowLimit is the largest magnitude that a row can hold.
	RowLimit = 127.0 / rowScale
)

// Net is a set of weights, ready to evaluate. It never changes, so any number
// of threads can share it.
type Net struct {
	rules  board.Rules
	layout *Layout
	rows   *memory.Array[[Lanes]uint8]
	heads  []head // by empties
	noise  Noise
}

// head is the output layer. The layout is shared with gen.
type head struct {
	Bias   [Lanes]int16 // less the rows' rowZero
	Weight [Lanes]int16
	Offset int32 // in sumScale*weightScale
}

const zeroInSum = RowsRead * rowZero * sumScale / rowScale

func newNet(rules board.Rules) (*Net, error) {
	rows, err := memory.NewArray[[Lanes]uint8](Rows)
	if err != nil {
		return nil, err
	}
	return &Net{rules: rules, layout: NewLayout(rules.Size), rows: rows, heads: make([]head, rules.Size.Cells()+1)}, nil
}

// Rules returns the game that the net was trained for.
func (n *Net) Rules() board.Rules { return n.rules }

// Evaluate estimates the mover's final margin in hundredths of a disc. It is
// trained on boards where the mover has a move.
func (n *Net) Evaluate(b board.Board) int {
	h := &n.heads[len(n.heads)-1-b.Discs().Count()]
	var output int32
	switch board.ActiveKernels() {
	case board.AVX512:
		own, opp := n.layout.mobilityRows(b)
		output = forwardAVX512(&n.rows.Items[0], &n.layout.shuffles, &b, h, own, opp)
	case board.AVX2:
		own, opp := n.layout.mobilityRows(b)
		output = forwardAVX2(&n.rows.Items[0], &n.layout.shuffles, &b, h, own, opp)
	default:
		output = n.forwardPlain(b, h)
	}
	runtime.KeepAlive(n)
	return int(int64(output+h.Offset) * 100 * OutputDiscs / (sumScale * weightScale))
}

func (n *Net) forwardPlain(b board.Board, h *head) (output int32) {
	var selected [RowsRead]uint32
	n.layout.Select(&selected, b)
	// Each word sums four lanes at once: the even bytes of eight, or the odd ones.
	var even, odd [Lanes / 8]uint64
	const evenBytes = 0x00FF00FF00FF00FF
	for i, index := range selected {
		row := &n.rows.Items[index]
		rotation := 8 * TurnOf(i)
		for w := range even {
			x := uint64(bits.RotateLeft32(binary.LittleEndian.Uint32(row[8*w:]), rotation)) |
				uint64(bits.RotateLeft32(binary.LittleEndian.Uint32(row[8*w+4:]), rotation))<<32
			even[w] += x & evenBytes
			odd[w] += x >> 8 & evenBytes
		}
	}
	for lane := range uint(Lanes) {
		sum := uint16([2]uint64{even[lane/8], odd[lane/8]}[lane%2] >> (lane % 8 / 2 * 16))
		active := int32(min(max(int16(sum*(sumScale/rowScale))+h.Bias[lane], 0), sumScale-1))
		output += (active*active + sumScale/2) / sumScale * int32(h.Weight[lane])
	}
	return output
}

// TurnOf returns the turn of the i-th selected row.
func TurnOf(i int) int {
	if i >= Features {
		return 0
	}
	return i % Turns
}
