package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/memory"
)

const (
	// huberLimit, in outputs, caps the pull of one bad label: 8 discs.
	huberLimit = 0.5
	// rowDecay shrinks the rows that a sample touches, in proportion to their step.
	rowDecay = 0.003
	// The heads learn by plain gradient descent, at these fractions of the rows' rate.
	weightRate, biasRate = 0.003 / DefaultRate, 0.0003 / DefaultRate
	// firstEnergy keeps a row's first steps small.
	firstEnergy = 100
)

// DefaultRate is the learning rate for a start from nothing.
const DefaultRate = 0.08

type (
	vector    = [eval.Lanes]float32
	selection = [eval.RowsRead]uint32
)

// model is a net in training.
type model struct {
	eval.Floats
	// energy is Adagrad's sum of squared gradients, one for each row.
	energy []float32
	layout *eval.Layout
	memory *memory.Array[vector] // holds Rows
}

// emptyModel returns a net of zeros.
func emptyModel(rules board.Rules) (*model, error) {
	rows, err := memory.NewArray[vector](eval.Rows)
	if err != nil {
		return nil, err
	}
	m := &model{
		Floats: eval.Floats{Rules: rules, Rows: rows.Items, Heads: make([]eval.FloatHead, rules.Size.Cells()+1)},
		energy: slices.Repeat([]float32{firstEnergy}, eval.Rows),
		layout: eval.NewLayout(rules.Size),
		memory: rows,
	}
	m.Noise[0] = float32(math.Log(20)) // so wide that hardly anything is pruned
	return m, nil
}

// wakeIdleLanes gives a random start to the lanes that no head listens to: all
// those of an empty model, and the new ones of an older, narrower net. They
// cancel each other out at first.
func (m *model) wakeIdleLanes(random *rand.Rand) {
	var idle []int
	for lane := range eval.Lanes {
		if !slices.ContainsFunc(m.Heads, func(h eval.FloatHead) bool { return h.Weight[lane] != 0 }) {
			idle = append(idle, lane)
		}
	}
	for _, lane := range idle {
		for i := range m.Heads {
			m.Heads[i].Bias[lane], m.Heads[i].Weight[lane] = 0.25, float32(1-lane/4%2*2)
		}
	}
	for i := range m.Rows {
		for _, lane := range idle {
			m.Rows[i][lane] = 0.007 * (random.Float32() - 0.5)
		}
	}
}

// lesson is a sample made ready for the net.
type lesson struct {
	rows   selection
	head   *eval.FloatHead
	target float32
}

// fit trains on n samples drawn from the newest of a ring, each under a random symmetry.
func (m *model) fit(n int, from *ring, newest int, rate float32, random *rand.Rand) {
	// Samples are fetched a batch at a time, so that their cache misses overlap.
	var batch [64]sample
	var lessons [len(batch)]lesson
	size := m.Rules.Size
	for ; n > 0; n -= len(batch) {
		for i := range batch {
			batch[i] = *from.draw(random, newest)
		}
		for i, s := range &batch {
			l := &lessons[i]
			m.layout.Select(&l.rows, board.Symmetry(random.Uint32()%uint32(board.Symmetries)).Board(size, s.board))
			l.head, l.target = &m.Heads[size.Cells()-s.board.Discs().Count()], float32(s.label.Discs()/eval.OutputDiscs)
		}
		for i := range lessons {
			m.learn(&lessons[i], &lessons[(i+1)%len(lessons)].rows, rate)
		}
	}
}

// learn takes one step of gradient descent. next is only prefetched.
func (m *model) learn(l *lesson, next *selection, rate float32) {
	var active vector
	sumRows(&active, m.Rows, &l.rows, next)
	h := l.head
	output := h.Offset
	for lane, sum := range &active {
		x := clampUnit(h.Bias[lane] + sum)
		active[lane] = x
		output += h.Weight[lane] * x * x
	}

	miss := min(max(output-l.target, -huberLimit), huberLimit)
	var gradients vector
	var energy float32
	for lane, x := range &active {
		gradient := 2 * miss * h.Weight[lane] * x
		if x == 1 {
			gradient = 0
		}
		gradients[lane] = gradient
		energy += gradient * gradient
		h.Weight[lane] -= rate * weightRate * miss * x * x
		h.Bias[lane] -= rate * biasRate * gradient
	}
	h.Offset -= rate * weightRate * miss

	var steps [eval.RowsRead]float32
	for i, row := range &l.rows {
		m.energy[row] += energy
		steps[i] = rate / float32(math.Sqrt(float64(m.energy[row])))
	}
	stepRows(m.Rows, &l.rows, &steps, &gradients)
}

// clampUnit clamps to 0..1 without a branch, which half the lanes would miss:
// floats compare as their bits do, the negative ones aside.
func clampUnit(x float32) float32 {
	const one = 0x3F800000
	return math.Float32frombits(uint32(min(max(int32(math.Float32bits(x)), 0), one)))
}

// limitRows keeps the rows within what a quantised net can hold.
func (m *model) limitRows() {
	for i := range m.Rows {
		for lane, x := range &m.Rows[i] {
			if x*x > eval.RowLimit*eval.RowLimit {
				m.Rows[i][lane] = min(max(x, -eval.RowLimit), eval.RowLimit)
			}
		}
	}
}
