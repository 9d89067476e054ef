// Package eval is the pattern evaluator.
//
// A board selects one row of 64 numbers for each of 16 patterns in each of 4
// quarter turns, and one for each side's mobility. Twelve patterns read discs,
// and four read where each side can move. The rows are summed, each turn's sum
// rotated so that the corners can be told apart. A head, one for each number of
// empties, adds a bias, clamps, squares and weighs the sum.
package eval

import (
	"encoding/binary"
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
	// Both are in the order of place.
	Bias   [Lanes]int16 // less the rows' rowZero
	Weight [Lanes]int16
	Offset int32 // in sumScale*weightScale
}

// place returns where a head keeps a lane. Bytes are summed as words, so the
// even lanes' sums come out apart from the odd ones'.
func place(lane int) int { return lane%2*(Lanes/2) + lane/2 }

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
	var v view
	n.layout.look(&v, b)
	var output int32
	switch board.ActiveKernels() {
	case board.AVX512:
		output = forwardAVX512(&n.rows.Items[0], &n.layout.shuffles, &v, h)
	case board.AVX2:
		output = forwardAVX2(&n.rows.Items[0], &n.layout.shuffles, &v, h)
	default:
		output = n.forwardPlain(&v, h)
	}
	runtime.KeepAlive(n)
	return int(int64(output+h.Offset) * 100 * OutputDiscs / (sumScale * weightScale))
}

func (n *Net) forwardPlain(v *view, h *head) (output int32) {
	var selected [RowsRead]uint32
	n.layout.selectPlain(&selected, v)
	// Each word sums four lanes at once: the even bytes of eight, or the odd ones.
	var sums [2][Lanes / 8]uint64
	const evenBytes, evenWords = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
	for turn := Turns - 1; turn >= 0; turn-- {
		for w, odd := range &sums[1] { // the later turns move up a lane, within their groups of four
			sums[0][w], sums[1][w] = odd&evenWords<<16|odd>>16&evenWords, sums[0][w]
		}
		for _, i := range rowsOfTurn[turn] {
			row := &n.rows.Items[selected[i]]
			for w := range Lanes / 8 {
				x := binary.LittleEndian.Uint64(row[8*w:])
				sums[0][w] += x & evenBytes
				sums[1][w] += x >> 8 & evenBytes
			}
		}
	}
	for i := range uint(Lanes) {
		sum := uint16(sums[i/(Lanes/2)][i%(Lanes/2)/4] >> (i % 4 * 16))
		active := int32(min(max(int16(sum*(sumScale/rowScale))+h.Bias[i], 0), sumScale-1))
		output += (active*active + sumScale/2) / sumScale * int32(h.Weight[i])
	}
	return output
}

var rowsOfTurn = func() (rows [Turns][]uint8) {
	for i := range RowsRead {
		rows[TurnOf(i)] = append(rows[TurnOf(i)], uint8(i))
	}
	return rows
}()
