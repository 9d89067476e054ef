package board

import "math/rand/v2"

// Start is a way to set up the board.
type Start uint8

const (
	// StartStandard has two discs a side, crossed in the centre.
	StartStandard Start = iota
	// StartFixed begins after d3 c3 (e4 d4 on 10x10).
	StartFixed
	// StartRandom colours each of the four centre discs at random.
	StartRandom
	// StartSix has three discs a side, and is always 10x10.
	StartSix
)

var startNames = []string{"standard", "fixed", "random", "six"}

// String returns the name that ParseStart reads.
func (s Start) String() string { return startNames[s] }

// ParseStart reads a start's name in any letter case.
func ParseStart(name string) (Start, error) { return parseName[Start]("start", name, startNames) }

// Initial returns the standard starting position.
func Initial(rules Rules) Position {
	return Position{rules: rules}.withCentre(White, Black, Black, White)
}

// Position sets up the board, Black to move. Only StartRandom draws from rng.
func (s Start) Position(rules Rules, rng *rand.Rand) Position {
	switch s {
	case StartFixed:
		near := int(rules.Size)/2 - 2
		return Initial(rules).
			With(SquareAt(near+1, near), Black).With(SquareAt(near, near), White)
	case StartRandom:
		draw := func() Color { return Color(rng.IntN(2)) }
		for {
			if p := Initial(rules).withCentre(draw(), draw(), draw(), draw()); p.CanMove() {
				return p
			}
		}
	case StartSix:
		rules.Size = Size10
		return Initial(rules).With(SquareAt(4, 3), Black).With(SquareAt(5, 3), White)
	}
	return Initial(rules)
}

// withCentre colours the four centre squares, row by row.
func (p Position) withCentre(colors ...Color) Position {
	first := int(p.Size())/2 - 1
	for i, color := range colors {
		p = p.With(SquareAt(first+i%2, first+i/2), color)
	}
	return p
}
