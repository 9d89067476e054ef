package engine

// Pruning says how much of its tree a midgame search may skip.
type Pruning uint8

const (
	// ByLimits is Careful when depth is the only limit, since that depth is
	// then what was asked for, and Bold otherwise.
	ByLimits Pruning = iota
	// Bold finds the best moves for the work done.
	Bold
	// Careful scores nearly as FullWidth does, in a small part of the time.
	Careful
	// FullWidth skips nothing.
	FullWidth
)

func (p Pruning) under(l Limits) Pruning {
	switch {
	case p != ByLimits:
		return p
	case l.Depth > 0 && l.Nodes == 0 && l.MoveTime == 0 && !l.Clock.Running:
		return Careful
	}
	return Bold
}

// cut says when a shallow search may stand in for a deep one: when it clears
// the window by a margin that it rarely errs by. This is multi-ProbCut.
type cut struct {
	probeDepth                int
	staticMargin, probeMargin Score
}

// maxCutDepth is the deepest search with a cut of its own; deeper ones use it too.
const maxCutDepth = 40

// pruner holds a Pruning's decisions for one evaluator.
type pruner struct {
	cuts    [101][maxCutDepth + 1]cut // by empties and depth
	reduces bool
}

func newPruner(p Pruning, evaluator Evaluator, cells int) *pruner {
	// Margins are in standard deviations of the evaluator's noise.
	deviations := 1.1
	if p == Careful {
		deviations = 2.8
	}
	margin := func(empties, shallow, deep int, deviations float64) Score {
		return Score(min(evaluator.Spread(empties, shallow, deep)*deviations*float64(Disc), float64(infinity)))
	}
	t := &pruner{reduces: p == Bold}
	for empties := range cells + 1 {
		for depth := 1; depth <= min(empties, maxCutDepth); depth++ {
			c := &t.cuts[empties][depth]
			if depth >= 4 {
				c.probeDepth = depth/4*2 + depth%2 // about half, and ending on the same side's move
			}
			c.probeMargin = margin(empties, c.probeDepth, depth, deviations)
			if c.staticMargin = c.probeMargin; c.probeDepth > 0 {
				c.staticMargin = margin(empties, 0, depth, deviations+1.3) // a probe is the better judge
			}
		}
	}
	return t
}

// prunes reports whether a node with this window may be cut short: only off the principal variation.
func (w *worker) prunes(alpha, beta Score) bool { return w.pruner != nil && beta-alpha == 1 }

// promisingLead is how far past the window a static value must lie for a probe to be worth making.
const promisingLead = 2 * Disc

// probCut returns a score for the null window under beta, if the static value
// or a shallow probe makes the outcome of a full search all but certain.
func (w *worker) probCut(n *node, depth int, beta Score) (Score, bool) {
	c := &w.pruner.cuts[n.empties][min(depth, maxCutDepth)]
	switch static, high, low := w.static(n), beta+c.probeMargin, beta-c.probeMargin; {
	case static >= beta+c.staticMargin:
		return static - c.staticMargin, true
	case static < beta-c.staticMargin:
		return static + c.staticMargin, true
	case c.probeDepth == 0:
	case static >= beta+promisingLead && high < w.maxScore():
		score := w.search(n, c.probeDepth, high-1, high)
		return score - c.probeMargin, score >= high
	case static < beta-promisingLead && low > -w.maxScore():
		score := w.search(n, c.probeDepth, low-1, low)
		return score + c.probeMargin, score < low
	}
	return 0, false
}

// reduction returns how many plies less to spend at first on the move of a given rank.
func (p *pruner) reduction(depth, rank int) int {
	switch {
	case !p.reduces || depth < 4 || rank < 4:
		return 0
	case depth < 8 || rank < 7:
		return 1
	}
	return 2
}
