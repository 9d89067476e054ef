package board

// directions are the eight (column, row) steps. The first four lead to higher
// cells, and direction d+4 is the reverse of d.
var directions = [8][2]int{{1, 0}, {0, 1}, {1, 1}, {-1, 1}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}

// ray lists the cells from c to the edge in direction d, nearest first, c left out.
func (s Size) ray(c Cell, d int) []Cell {
	cells := make([]Cell, 0, Size10)
	col, row := int(c)%int(s), int(c)/int(s)
	for {
		col, row = col+directions[d][0], row+directions[d][1]
		if min(col, row) < 0 || max(col, row) >= int(s) {
			return cells
		}
		cells = append(cells, Cell(row*int(s)+col))
	}
}

// rays8 and rays10 hold each cell's eight rays as sets.
var rays8, rays10 = func() (narrow [64][8]uint64, wide [100][8]Bits) {
	for d := range directions {
		for c := range narrow {
			narrow[c][d] = setOf(Size8.ray(Cell(c), d)).Lo
		}
		for c := range wide {
			wide[c][d] = setOf(Size10.ray(Cell(c), d))
		}
	}
	return narrow, wide
}()

func setOf(cells []Cell) (set Bits) {
	for _, c := range cells {
		set = set.Or(Bit(c))
	}
	return set
}
