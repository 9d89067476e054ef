package board

import "math/bits"

var (
	all10          = Bits{^uint64(0), 1<<36 - 1}
	innerColumns10 = Bits{0xE7F9FE7F9FE7F9FE, 0x7F9FE7F9F}
)

func moves10(b Board) Bits {
	var reach Bits
	if kernels >= AVX2 {
		reach.Lo, reach.Hi = reach10AVX2(b.Own.Lo, b.Own.Hi, b.Opp.Lo, b.Opp.Hi)
	} else {
		inner := b.Opp.And(innerColumns10)
		reach = runEnds10(b.Own, inner, 1).Or(runEnds10(b.Own, b.Opp, 10)).
			Or(runEnds10(b.Own, inner, 9)).Or(runEnds10(b.Own, inner, 11))
	}
	return reach.And(all10).AndNot(b.Discs())
}

// runEnds10 returns the cells one step past each run of opp discs that starts
// beside an own disc, both ways along one axis. A run is at most eight long.
func runEnds10(own, opp Bits, step uint) Bits {
	up, down := opp.And(own.up(step)), opp.And(own.down(step))
	up, down = up.Or(opp.And(up.up(step))), down.Or(opp.And(down.down(step)))
	pairsUp := opp.And(opp.up(step))
	pairsDown := pairsUp.down(step)
	for range 3 {
		up, down = up.Or(pairsUp.And(up.up(2*step))), down.Or(pairsDown.And(down.down(2*step)))
	}
	return up.up(step).Or(down.down(step))
}

func flips10(b Board, c Cell) (flips Bits) {
	rays := &rays10[c]
	for _, ray := range rays[:4] {
		if run := ray.AndNot(b.Opp).throughLowest().And(ray); !run.And(b.Own).Empty() {
			flips = flips.Or(run)
		}
	}
	for _, ray := range rays[4:] {
		if run := ray.AndNot(ray.AndNot(b.Opp).belowHighest()); !run.And(b.Own).Empty() {
			flips = flips.Or(run)
		}
	}
	return flips.And(b.Opp)
}

// throughLowest returns every cell up to and including a's lowest.
func (a Bits) throughLowest() Bits {
	lo, borrow := bits.Sub64(a.Lo, 1, 0)
	return Bits{a.Lo ^ lo, a.Hi ^ (a.Hi - borrow)}
}

// belowHighest returns every cell under a's highest.
func (a Bits) belowHighest() Bits {
	if a.Hi != 0 {
		return Bits{^uint64(0), 1<<bits.Len64(a.Hi>>1) - 1}
	}
	return Bits{Lo: 1<<bits.Len64(a.Lo>>1) - 1}
}
