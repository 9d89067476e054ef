package train

import (
	"math"
	"math/rand/v2"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/eval"
)

// One game in heldOutEvery is never trained on, so that the error can be measured.
const heldOutEvery = 100

// ring keeps the newest samples, up to a limit.
type ring struct {
	limit int
	added int
	// Chunks grow as samples come, without the copying that one slice would need.
	chunks [][]sample
}

const chunkSamples = 1 << 14

func (r *ring) at(i int) *sample {
	i %= r.limit
	return &r.chunks[i/chunkSamples][i%chunkSamples]
}

func (r *ring) add(s sample) {
	if r.added < r.limit && r.added%chunkSamples == 0 {
		r.chunks = append(r.chunks, make([]sample, chunkSamples))
	}
	*r.at(r.added) = s
	r.added++
}

// draw returns one of the newest n samples.
func (r *ring) draw(random *rand.Rand, n int) *sample {
	return r.at(r.added - 1 - random.IntN(min(n, r.added, r.limit)))
}

// pool holds the samples of the games so far.
type pool struct {
	size              board.Size
	games             int
	training, heldOut ring
}

func newPool(size board.Size, limit int) *pool {
	return &pool{size: size, training: ring{limit: limit}, heldOut: ring{limit: 50_000}}
}

func (p *pool) add(g labelledGame) error {
	into := &p.training
	if p.games++; p.games%heldOutEvery == 0 {
		into = &p.heldOut
	}
	return g.replay(p.size, into.add)
}

// heldOutError returns the mean and the mean absolute error, in discs, on the
// newest held-out samples.
func (p *pool) heldOutError(net *eval.Net) (bias, absolute float64) {
	n := min((p.heldOut.added+1)/2, p.heldOut.limit)
	for i := range n {
		s := p.heldOut.at(p.heldOut.added - 1 - i)
		miss := (engine.Score(net.Evaluate(s.board)) - s.label).Discs() / float64(n)
		bias, absolute = bias+miss, absolute+math.Abs(miss)
	}
	return bias, absolute
}
