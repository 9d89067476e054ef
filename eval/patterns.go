package eval

import "outflank/engine/board"

// The shape of the net. The kernels in gen assume it.
const (
	// Lanes is the width of a row: one cache line.
	Lanes = 64
	// Turns is how many quarter turns of each pattern are read.
	Turns = 4
	// Features counts the patterns in all their turns. Feature f has turn f%Turns.
	Features = (discPatterns + movePatterns) * Turns
	// RowsRead is how many rows a board selects: one for each feature, and one
	// for each side's mobility. Those two belong to turn 0.
	RowsRead = Features + 2
	// Rows is the size of the table: the disc patterns' rows, the mobilities', the move patterns'.
	Rows = discRows + 2*mobilityRows + movePatterns*15625

	// A disc pattern reads a cell as a digit in base 3: empty, the mover's or the opponent's.
	discPatterns = 12
	// A move pattern reads it in base 5: nobody can move there, the mover can,
	// the opponent can, both can, or it is taken.
	movePatterns = 4

	discRows     = 3*59049 + 2*19683 + 4*6561 + 2187 + 729 + 243
	mobilityRows = 64
	maxCells     = 10
)

// patterns lists the squares that are read together, the move patterns last.
// Both sizes use the same lengths, and so the same kernels.
var patterns = map[board.Size][Features / Turns]string{
	board.Size8: {
		"a1 b1 c1 d1 e1 f1 g1 h1 b2 g2", "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", "c1 d1 e1 f1 c2 d2 e2 f2 d3 e3",
		"a1 b1 c1 a2 b2 c2 a3 b3 c3", "b2 c2 d2 b3 c3 d3 b4 c4 d4",
		"a2 b2 c2 d2 e2 f2 g2 h2", "a3 b3 c3 d3 e3 f3 g3 h3", "a4 b4 c4 d4 e4 f4 g4 h4", "a1 b2 c3 d4 e5 f6 g7 h8",
		"b1 c2 d3 e4 f5 g6 h7", "c1 d2 e3 f4 g5 h6", "d1 e2 f3 g4 h5",
		"a1 b1 c1 d1 b2 c2", "a1 a2 a3 a4 b2 b3", "c2 d2 e2 f2 d3 e3", "b1 c1 d1 e1 f1 g1",
	},
	board.Size10: {
		"a1 b1 c1 d1 e1 f1 g1 h1 i1 j1", "a1 b1 c1 d1 a2 b2 c2 a3 b3 a4", "a2 b2 c2 d2 e2 f2 g2 h2 i2 j2",
		"a1 b1 c1 a2 b2 c2 a3 b3 c3", "c3 d3 e3 c4 d4 e4 c5 d5 e5",
		"d1 e1 f1 g1 d2 e2 f2 g2", "b3 c3 d3 e3 f3 g3 h3 i3", "b4 c4 d4 e4 f4 g4 h4 i4", "a1 b2 c3 d4 e5 f6 g7 h8",
		"b1 c2 d3 e4 f5 g6 h7", "c1 d2 e3 f4 g5 h6", "d1 e2 f3 g4 h5",
		"a1 b1 c1 d1 b2 c2", "a1 a2 a3 a4 b2 b3", "d2 e2 f2 g2 e3 f3", "c1 d1 e1 f1 g1 h1",
	},
}

// radix returns the base in which a feature's cells are digits.
func radix(feature int) uint32 {
	if feature < discPatterns*Turns {
		return 3
	}
	return 5
}

// TurnOf returns the turn of the i-th selected row.
func TurnOf(i int) int {
	if i >= Features {
		return 0
	}
	return i % Turns
}
