package board

// Stable returns discs of either colour that no sequence of moves can turn. It
// finds those that are safe along each of their four lines, because the line
// is full or a neighbour on it is the edge or a stable disc of their colour.
func (p Position) Stable() Bits {
	var stable Bits
	for grown := true; grown; {
		grown = false
		for c := range p.board.Discs().AndNot(stable).Cells() {
			if p.safeOnAllLines(c, stable.And(p.Discs(p.At(p.Size().Square(c))))) {
				stable, grown = stable.Or(Bit(c)), true
			}
		}
	}
	return stable
}

func (p Position) safeOnAllLines(c Cell, anchors Bits) bool {
	for d := range 4 {
		ahead, behind := p.Size().ray(c, d), p.Size().ray(c, d+4)
		full := setOf(ahead).Or(setOf(behind)).AndNot(p.board.Discs()).Empty()
		if !full && len(ahead) > 0 && len(behind) > 0 && !anchors.Has(ahead[0]) && !anchors.Has(behind[0]) {
			return false
		}
	}
	return true
}
