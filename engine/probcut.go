package engine

// cut says when a shallow search may stand in for a deep one: when it clears
// the window by a margin that it rarely errs by.
type cut struct {
	probeDepth                int
	staticMargin, probeMargin Score
}

// cutTable holds a cut for each number of empties and each depth.
type cutTable [101][maxCutDepth + 1]cut

// maxCutDepth is the deepest search with a cut of its own; deeper ones use it too.
const maxCutDepth = 40

func newCutTable(evaluator Evaluator, cells int) *cutTable {
	margin := func(empties, shallow, deep, percent int) Score {
		return Score(min(evaluator.Spread(empties, shallow, deep)*float64(percent), float64(infinity)))
	}
	t := new(cutTable)
	for empties := range cells + 1 {
		for depth := 2; depth <= min(empties, maxCutDepth); depth++ {
			probe := depth/P[8]*2 + depth%2*P[22]
			if probe >= depth-1 {
				probe = 0
			}
			t[empties][depth] = cut{probe, margin(empties, 0, depth, P[7]+P[11]), margin(empties, probe, depth, P[7])}
		}
	}
	return t
}

// probCut returns a score for the null window under beta, if the static value
// or a shallow probe makes the outcome of a full search all but certain.
func (w *worker) probCut(n *node, depth int, beta Score) (Score, bool) {
	c := &w.cuts[n.empties][min(depth, maxCutDepth)]
	static := w.static(n)
	margin := c.staticMargin
	if c.probeDepth == 0 {
		margin = c.probeMargin
	}
	switch high, low := beta+c.probeMargin, beta-c.probeMargin; {
	case static >= beta+margin:
		return static - margin, true
	case static < beta-margin:
		return static + margin, true
	case c.probeDepth == 0:
	case static >= beta+Score(P[23]) && high < w.maxScore():
		score := w.search(n, c.probeDepth, high-1, high)
		return score - c.probeMargin, score >= high
	case static < beta-Score(P[23]) && low > -w.maxScore():
		score := w.search(n, c.probeDepth, low-1, low)
		return score + c.probeMargin, score < low
	}
	return 0, false
}
