package engine

import (
	"math"

	"outflank/engine/board"
)

// The optimum of each of these is flat: a third more or less moves the time of
// a solve by 1% at 24 empties.
const (
	// leastStake is the effort from which looking ahead pays: some 1,000 nodes.
	leastStake = 7
	// Up to mostRivals moves within rivalEffort of the easiest are looked into.
	mostRivals, rivalEffort = 4, 0.7
	// mostAnswers to each reply are evaluated.
	mostAnswers = 3
	// With a lead under hopelessLead, all the moves will be searched in any order.
	hopelessLead = -4 * Disc
)

// orderForProof ranks the moves of a node in the solver, two at least. Where a
// wrong choice would be dear, it looks two plies past those that seem best.
func (w *worker) orderForProof(n *node, keys []board.Key, d draft, pivot Score) {
	lead := w.rankByEffort(n, keys, pivot, len(keys))
	if d != exact && !w.proving {
		return
	}
	stake := effortOf(takeNext(keys))
	if stake < leastStake || lead < hopelessLead || n.empties <= smallEmpties {
		return
	}
	count := 1
	for count < min(len(keys), mostRivals) && effortOf(takeNext(keys[count:])) <= stake+rivalEffort {
		count++
	}
	for i := 0; i < count && count > 1; i++ {
		effort := w.lookAhead(w.child(n.empties, keys[i]), effortOf(keys[i]), pivot)
		keys[i] = keys[i].WithCost(costOfEffort(effort) - costLevel/2) // ahead of the rest
	}
}

// lookAhead improves on the effort of the move that led to child: a proof has
// to answer every reply, and can choose the easiest answer to each.
func (w *worker) lookAhead(child *node, effort float32, pivot Score) float32 {
	if child.moves.Empty() {
		return effort
	}
	lead := -w.static(child) - pivot
	work, worstLead := 0.0, w.maxScore()
	for _, key := range w.expandForProof(child) {
		reply, replyEffort := w.child(child.empties, key), effort // which stands in if the reply forces a pass
		if !reply.moves.Empty() {
			answers := w.expandForProof(reply)
			worstLead = min(worstLead, w.rankByEffort(reply, answers, pivot, mostAnswers))
			replyEffort = effortOf(takeNext(answers))
		}
		work += math.Exp(float64(replyEffort))
	}
	return float32(math.Log(work)) + termsOfLead((lead+2*worstLead)/3).risk
}
