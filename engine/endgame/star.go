package endgame

import "outflank/engine/board"

// star describes a cell's eight rays to the AVX-512 kernel, which keeps each
// ray in a byte: 0 is the row, 1 to 3 are the cells of the diagonals and the
// column that lie left of, in and right of the cell's column, by row from the
// bottom, and 4 to 7 are the same four backwards. Each field is there twice, to
// fill a 128-bit lane. The layout is shared with gen.
type star struct {
	// cross has the column and both diagonals.
	cross [2]uint64
	// gather has the row's first bit in bytes 0 and 4, and each other ray's columns.
	gather [2]uint64
	// neighbours has the nearest cell of each ray.
	neighbours [2]uint64
	// scatter is gather's columns, transposed.
	scatter [2]uint64
	bit     [2]uint64
	// full is every cell of each ray.
	full [2]uint64
	_    [4]uint64
}

func tabulateStars() (all [64]star) {
	for cell := range all {
		col, row := cell%8, cell/8
		var cross, scatter uint64
		for other := range 64 {
			if across, down := other%8-col, other/8-row; across == 0 || across*across == down*down {
				cross |= 1 << other
			}
		}
		columns := [4]uint8{uint8(8 * row), 1<<col - 1, 1 << col, 0xFE << col}
		var gather, neighbours uint64
		for ray := range 8 {
			gather |= uint64(columns[ray%4]) << (8 * ray)
			nearest := [8]int{col + 1, 8 - row, 8 - row, 8 - row, 8 - col, row + 1, row + 1, row + 1}[ray]
			neighbours |= uint64(uint8(1)<<nearest) << (8 * ray)
			for c := range 8 {
				if ray%4 != 0 && columns[ray%4]>>c&1 != 0 {
					scatter |= 1 << (8*(7-c) + 7 - ray)
				}
			}
		}
		var full uint64
		for ray := range 8 {
			cells := uint8(0xFF)
			for r := 0; ray%4 != 0 && r < 8; r++ {
				if uint8(cross>>(8*r))&columns[ray%4] == 0 {
					cells &^= 1 << [2]int{7 - r, r}[ray/4]
				}
			}
			full |= uint64(cells) << (8 * ray)
		}
		twice := func(x uint64) [2]uint64 { return [2]uint64{x, x} }
		all[cell] = star{
			cross: twice(cross), gather: twice(gather), neighbours: twice(neighbours),
			scatter: twice(scatter), bit: twice(board.Bit(board.Cell(cell)).Lo), full: twice(full),
		}
	}
	return all
}
