package main

// The rules of the 8x8 game, for one board in each lane.

const (
	innerColumns = 0x7E7E7E7E7E7E7E7E
	corners      = 0x8100000000000081
	cornerFlanks = 0xC3810000000081C3 // the corners and their neighbours on the edges
	allOnes      = ^uint64(0)
)

// steps are the distances between neighbours along the four axes.
var steps = []int{1, 7, 8, 9}

// runs returns the opp discs in an unbroken line from a seed, six at most.
// pairs marks the opp discs that follow another.
func (v simd) runs(seed, opp, pairs vec, step, twoSteps shift) vec {
	run := v.and(step(seed), opp)
	run = v.andOr(step(run), opp, run)
	run = v.andOr(twoSteps(run), pairs, run)
	return v.andOr(twoSteps(run), pairs, run)
}

// runEnds returns the cells just past the runs of opp discs that start beside
// own ones: upwards, and downwards.
func (v simd) runEnds(own, opp vec, up, up2, down, down2 shift) (above, below vec) {
	pairs := v.and(up(opp), opp)
	return up(v.runs(own, opp, pairs, up, up2)), down(v.runs(own, opp, down(pairs), down, down2))
}

// unwrapped returns, for each of steps, the opp discs that a run may cross.
func (v simd) unwrapped(opp vec) []vec {
	inner := v.and(opp, v.each(innerColumns))
	return []vec{inner, inner, opp, inner}
}

// reach returns the legal moves, and some occupied cells besides.
func (v simd) reach(own, opp vec) vec {
	// Eastwards, an addition within each row carries through the runs.
	east := v.notAnd(opp, v.binary(v.VPADDB, v.and(v.binary(v.VPADDB, own, own), opp), opp))
	crossable := v.unwrapped(opp)
	west := v.down(1)(v.runs(own, crossable[0], v.and(v.down(1)(crossable[0]), crossable[0]), v.down(1), v.down(2)))
	cells := v.or(east, west)
	for axis, s := range steps[1:] {
		above, below := v.runEnds(own, crossable[axis+1], v.up(s), v.up(2*s), v.down(s), v.down(2*s))
		cells = v.or3(cells, above, below)
	}
	return cells
}

// reachByAxis is reach for one board in four lanes, a lane for each axis.
func (v simd) reachByAxis(own, opp vec) vec {
	one, two := v.constant(1, 7, 8, 9), v.constant(2, 14, 16, 18)
	crossable := v.and(opp, v.each(innerColumns, innerColumns, allOnes, innerColumns))
	return v.or(v.runEnds(own, crossable, v.upBy(one), v.upBy(two), v.downBy(one), v.downBy(two)))
}

// rayFromA1 returns the seven cells that follow cell 0 at a step. Shifted to
// another cell it wraps round the board, but no run crosses a side column.
func rayFromA1(step int) (ray uint64) {
	for i := 1; i < 8; i++ {
		ray |= 1 << (i * step)
	}
	return ray
}

// flips returns the discs turned by a move on each lane's cell, given both as
// a number and as a bit.
func (v simd) flips(own, opp, cell, bit vec) vec {
	// Eastwards, an addition within the row carries through the run to its anchor.
	next := v.binary(v.VPADDB, bit, bit)
	east := v.binary(v.VPSUBUSB, v.and(v.binary(v.VPADDB, opp, next), own), next)
	crossable := v.unwrapped(opp)
	var up, down vec
	if v.avx512 {
		fromH8 := v.xor(cell, v.each(63))
		for axis, s := range steps {
			ray := v.downBy(fromH8)(v.constant(rayFromA1(s) >> s << (63 - 7*s)))
			down = v.orIfAnchored(down, v.throughFirstStopDown(ray, crossable[axis]), own)
		}
		up = v.risingFlips(east, own, crossable, cell)
	} else {
		// AVX2 cannot find a highest bit. With the rows reversed, falling rays rise.
		run := v.runs(bit, crossable[0], v.and(v.down(1)(crossable[0]), crossable[0]), v.down(1), v.down(2))
		up = v.risingFlips(v.orIfAnchored(east, v.or(v.down(1)(run), run), own), own, crossable, cell)
		mirror := func(x vec) vec { return v.binary(v.VPSHUFB, x, v.each(0x0001020304050607, 0x08090A0B0C0D0E0F)) }
		down = mirror(v.risingFlips(nil, mirror(own), v.unwrapped(mirror(opp)), v.xor(cell, v.each(56))))
	}
	return v.and(v.or(up, down), opp)
}

// risingFlips adds to sum the anchored lines on the three rays that lead to higher rows.
func (v simd) risingFlips(sum, own vec, crossable []vec, cell vec) vec {
	for axis, s := range steps[1:] {
		sum = v.orIfAnchored(sum, v.throughFirstStopUp(v.upBy(cell)(v.constant(rayFromA1(s))), crossable[axis+1]), own)
	}
	return sum
}

// throughFirstStopUp returns a rising ray's cells up to and including the
// first that cannot be crossed.
func (v simd) throughFirstStopUp(ray, crossable op) vec {
	stops := v.notAnd(crossable, ray)
	below := v.add(stops, v.each(allOnes))
	if v.avx512 {
		return v.ternary((inA^inB)&inC, below, stops, ray)
	}
	return v.and(v.xor(below, stops), ray)
}

// throughFirstStopDown is the same for a falling ray. AVX-512 only.
func (v simd) throughFirstStopDown(ray, crossable op) vec {
	distance := v.unary(v.VPLZCNTQ, v.notAnd(crossable, ray))
	return v.and(v.binary(v.VPSRAVQ, v.constant(1<<63), distance), ray)
}

// orIfAnchored adds line to sum, which may be nil, in the lanes where the line
// ends on an own disc.
func (v simd) orIfAnchored(sum, line, own vec) vec {
	if !v.avx512 {
		loose := v.new()
		v.VPCMPEQQ(v.each(0), v.and(line, own), loose)
		if sum == nil {
			return v.notAnd(loose, line)
		}
		return v.or(sum, v.notAnd(loose, line))
	}
	anchored := v.K()
	v.VPTESTMQ(line, own, anchored)
	if sum == nil {
		sum = v.new()
		v.VMOVDQA64_Z(line, anchored, sum)
	} else {
		v.VPORQ(line, sum, anchored, sum)
	}
	return sum
}

// beside returns the cells that touch one of a set.
func (v simd) beside(set vec) vec {
	sides := v.andOr(v.up(1)(set), v.each(0xFEFEFEFEFEFEFEFE), v.and(v.down(1)(set), v.each(0x7F7F7F7F7F7F7F7F)))
	row := v.or(sides, set)
	return v.or3(v.up(8)(row), v.down(8)(row), sides)
}
