package train

import (
	"math"
	"math/rand/v2"

	"outflank/engine/board"
	"outflank/eval"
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
}

func emptyModel(rules board.Rules) *model {
	m := &model{
		Floats: eval.Floats{Rules: rules, Rows: make([]vector, eval.Rows), Heads: make([]eval.FloatHead, rules.Size.Cells()+1)},
		energy: make([]float32, eval.Rows),
		layout: eval.NewLayout(rules.Size),
	}
	for i := range m.energy {
		m.energy[i] = firstEnergy
	}
	return m
}

// randomModel returns a net that knows nothing.
func randomModel(rules board.Rules, random *rand.Rand) *model {
	m := emptyModel(rules)
	m.Noise[0] = float32(math.Log(20)) // so wide that hardly anything is pruned
	for i := range m.Rows {
		for lane := range eval.Lanes {
			m.Rows[i][lane] = 0.002 * float32(random.NormFloat64())
		}
	}
	for i := range m.Heads {
		for lane := range eval.Lanes {
			m.Heads[i].Bias[lane], m.Heads[i].Weight[lane] = 0.25, float32(1-lane/4%2*2)
		}
	}
	return m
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

// rotated returns the lane that a turn's lane is added into.
func rotated(lane, turn uint) uint { return (lane&^3 | (lane+turn)&3) % eval.Lanes }

// learn takes one step of gradient descent. next is only prefetched.
func (m *model) learn(l *lesson, next *selection, rate float32) {
	var sums [eval.Turns]vector
	sumRows(&sums, m.Rows, &l.rows, next)
	h := l.head
	var active vector
	output := h.Offset
	for lane := range uint(eval.Lanes) {
		x := h.Bias[lane] + sums[0][lane] + sums[1][rotated(lane, 3)] + sums[2][rotated(lane, 2)] + sums[3][rotated(lane, 1)]
		x = clampUnit(x)
		active[lane] = x
		output += h.Weight[lane] * x * x
	}

	miss := min(max(output-l.target, -huberLimit), huberLimit)
	var gradients [eval.Turns]vector
	var energy float32
	for lane := range uint(eval.Lanes) {
		x := active[lane]
		gradient := 2 * miss * h.Weight[lane] * x
		if x == 1 {
			gradient = 0
		}
		gradients[0][lane], gradients[1][rotated(lane, 3)] = gradient, gradient
		gradients[2][rotated(lane, 2)], gradients[3][rotated(lane, 1)] = gradient, gradient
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
