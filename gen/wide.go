package main

// wide is a 10x10 set in each lane, as its low and high words.
type wide [2]vec

func (v simd) eachWord(f func(a, b op) vec, a, b wide) wide {
	return wide{f(a[0], b[0]), f(a[1], b[1])}
}

// wideShifts returns the shifts up and down by a number of steps along the
// four axes, a lane for each axis.
func (v simd) wideShifts(n uint64) (up, down func(wide) wide) {
	by, rest := v.each(n, 9*n, 10*n, 11*n), v.each(64-n, 64-9*n, 64-10*n, 64-11*n)
	up = func(x wide) wide { return wide{v.upBy(by)(x[0]), v.or(v.upBy(by)(x[1]), v.downBy(rest)(x[0]))} }
	down = func(x wide) wide { return wide{v.or(v.downBy(by)(x[0]), v.upBy(rest)(x[1])), v.downBy(by)(x[1])} }
	return up, down
}

// wideReach finds the legal moves on 10x10, and some other cells that are not empty.
func (v simd) wideReach() {
	v.function("reach10AVX2", "func(ownLo, ownHi, oppLo, oppHi uint64) (lo, hi uint64)")
	set := func(name string) wide {
		return wide{v.broadcast(v.paramAddress(name + "Lo")), v.broadcast(v.paramAddress(name + "Hi"))}
	}
	own, opp := set("own"), set("opp")
	for i, inner := range []uint64{0xE7F9FE7F9FE7F9FE, 0x7F9FE7F9F} {
		opp[i] = v.and(opp[i], v.each(inner, inner, allOnes, inner))
	}
	// A run is at most eight long.
	runEnds := func(step, twoSteps func(wide) wide) wide {
		run, pairs := v.eachWord(v.and, step(own), opp), v.eachWord(v.and, step(opp), opp)
		run = v.eachWord(v.or, v.eachWord(v.and, step(run), opp), run)
		for range 3 {
			run = v.eachWord(v.or, v.eachWord(v.and, twoSteps(run), pairs), run)
		}
		return step(run)
	}
	up, down := v.wideShifts(1)
	up2, down2 := v.wideShifts(2)
	var ends [2]wide
	v.interleave(2, func(i int) { ends[i] = runEnds([]func(wide) wide{up, down}[i], []func(wide) wide{up2, down2}[i]) })
	all := v.eachWord(v.or, ends[0], ends[1])
	v.returnPair(v.unions(all[0], all[1]))
}
