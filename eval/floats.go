package eval

import (
	"math"

	"outflank/engine/board"
)

// Floats is a net in the form in which it is trained.
type Floats struct {
	Rules board.Rules
	Rows  [][Lanes]float32
	Heads []FloatHead // by empties
	Noise Noise
}

// FloatHead is the output layer for one number of empties.
type FloatHead struct {
	Bias, Weight [Lanes]float32
	Offset       float32
}

// Quantise rounds f to a Net.
func (f *Floats) Quantise() (*Net, error) {
	n, err := newNet(f.Rules)
	if err != nil {
		return nil, err
	}
	n.noise = f.Noise
	for i := range f.Rows {
		for lane, x := range &f.Rows[i] {
			n.rows.Items[i][lane] = uint8(min(max(x, -RowLimit), RowLimit)*rowScale + rowZero + 0.5)
		}
	}
	for i, from := range f.Heads {
		h := &n.heads[i]
		h.Offset = int32(fixed(from.Offset, sumScale*weightScale, 1<<28))
		for lane := range Lanes {
			h.Bias[place(lane)] = int16(fixed(from.Bias[lane], sumScale, 4*sumScale) - zeroInSum)
			h.Weight[place(lane)] = int16(fixed(from.Weight[lane], weightScale, math.MaxInt16))
		}
	}
	return n, nil
}

func fixed(x float32, scale, limit float64) float64 {
	return min(max(math.Round(float64(x)*scale), -limit), limit)
}

// Unquantise fills f, which has the right lengths, with the net's values.
func (n *Net) Unquantise(f *Floats) {
	f.Rules, f.Noise = n.rules, n.noise
	for i := range f.Rows {
		for lane, x := range &n.rows.Items[i] {
			f.Rows[i][lane] = (float32(x) - rowZero) / rowScale
		}
	}
	for i, h := range n.heads {
		to := &f.Heads[i]
		to.Offset = float32(h.Offset) / (sumScale * weightScale)
		for lane := range Lanes {
			to.Bias[lane] = (float32(h.Bias[place(lane)]) + zeroInSum) / sumScale
			to.Weight[lane] = float32(h.Weight[place(lane)]) / weightScale
		}
	}
}
