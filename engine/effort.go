package engine

import (
	"embed"
	"encoding/json"
	"math"

	"outflank/engine/board"
)

// SolverOrdering is how the solver ranks moves. It wants a move that is enough
// and is quick to prove so, which is often not the best one.
type SolverOrdering struct {
	// Quick ranks all moves, and alone up to smallEmpties.
	Quick board.OrderingWeights
	// Effort weighs EffortTerms into the logarithm of the nodes that a proof
	// by way of the move will take.
	Effort EffortTerms
}

// EffortTerms describes a move to the solver.
type EffortTerms [effortTerms]float32

// The places in EffortTerms.
const (
	// The first two are the same for all the moves of a node.
	TermOne = iota
	TermEmpties
	// TermQuick is the move's cost by SolverOrdering.Quick, in QuickUnit.
	TermQuick
	termReplies
	termLogReplies
	termCornerReplies
	termKeptMoves // the mover's other moves that the opponent cannot take
	termDiscs
	termLead // how far the move's static value lies above the pivot
	termRisk
	termNarrowLead
	effortTerms

	// QuickUnit brings TermQuick to the size of the others.
	QuickUnit = 128
)

//go:embed orderings
var orderingFiles embed.FS

// solverOrdering returns what "outflank train ordering" made for a variant. The
// 10x10 games borrow that of 8x8.
func solverOrdering(variant board.Variant) (o SolverOrdering, err error) {
	text, err := orderingFiles.ReadFile("orderings/" + variant.String() + ".json")
	if err == nil {
		err = json.Unmarshal(text, &o)
	}
	return o, err
}

// leadTerms holds the terms that follow from a move's lead.
type leadTerms struct{ lead, risk, narrow float32 }

const leadStep = Disc / 2

var byLead = func() (table [256]leadTerms) {
	// shortfall is max(-x, 0), with a bend of some width.
	shortfall := func(x, width float64) float32 { return float32(math.Hypot(x, width)-x) / 2 }
	for i := range table {
		lead := (Score(i-len(table)/2) * leadStep).Discs()
		table[i] = leadTerms{float32(lead / 10), shortfall(lead, 4) / 5, shortfall(lead-8, 10) / 5}
	}
	return table
}()

func termsOfLead(lead Score) *leadTerms {
	return &byLead[min(max(int(lead+leadStep/2)+len(byLead)/2*int(leadStep), 0)/int(leadStep), len(byLead)-1)]
}

// describe fills t for the move that key names, which still has its quick cost.
func (w *worker) describe(t *EffortTerms, parent, child *node, key board.Key, lead Score) {
	replies, l := child.moves.Count(), termsOfLead(lead)
	t[TermOne], t[TermEmpties], t[TermQuick] = 1, float32(parent.empties), float32(key.Cost())/QuickUnit
	t[termReplies], t[termLogReplies] = float32(replies)/4, float32(logarithms[replies])/logScale
	t[termCornerReplies] = float32(child.moves.And(w.rules.Size.Corners()).Count())
	t[termKeptMoves] = float32(parent.moves.AndNot(child.moves).Count()) / 4
	t[termDiscs] = float32(child.Opp.Count()-child.Own.Count()) / 16
	t[termLead], t[termRisk], t[termNarrowLead] = l.lead, l.risk, l.narrow
}

// Dot returns the sum of terms, each times its weight.
func (t *EffortTerms) Dot(weights *EffortTerms) (sum float32) {
	for i, term := range t {
		sum += term * weights[i]
	}
	return sum
}

// An effort is kept in a key as a cost.
func costOfEffort(effort float32) int { return costLevel + int(effort*logScale) }
func effortOf(key board.Key) float32  { return float32(key.Cost()-costLevel) / logScale }

// rankByEffort gives the first of keys their efforts, and the others costs
// above those. It evaluates at most limit moves, and none that the quick ordering
// puts far behind one that looks safe. It returns the best lead that it saw.
func (w *worker) rankByEffort(n *node, keys []board.Key, pivot Score, limit int) Score {
	const safeLead = 4 * Disc
	farBehind := takeNext(keys).Cost() + 32 + 8*(n.empties-smallEmpties) // a reply costs 48
	best := -infinity
	var terms EffortTerms
	for i := range keys {
		if key := takeNext(keys[i:]); i < limit && (best < safeLead || key.Cost() <= farBehind) {
			child := w.child(n.empties, key)
			lead := -w.static(child) - pivot
			w.describe(&terms, n, child, key, lead)
			keys[i], best = key.WithCost(costOfEffort(terms.Dot(&w.ordering.Effort))), max(best, lead)
			continue
		}
		for j, key := range keys[i:] {
			keys[i+j] = key.WithCost(2*costLevel + key.Cost())
		}
		break
	}
	return best
}
