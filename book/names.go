package book

import (
	"slices"

	"outflank/engine/board"
	"outflank/engine/game"
)

// Name returns the name of the opening that ends in exactly p, in any
// orientation, or "". Only standard 8x8 has names.
func Name(p board.Position) string {
	if p.Rules() != board.Othello() {
		return ""
	}
	key := keyOf(p)
	for _, o := range openings {
		if len(o.moves) == 2*ply(p) && keyOf(o.position()) == key {
			return o.name
		}
	}
	return ""
}

// GameName returns the last named opening that g went through, or "".
func GameName(g *game.Game) string {
	for _, p := range slices.Backward(g.Positions()) {
		if name := Name(p); name != "" {
			return name
		}
	}
	return ""
}

type opening struct{ name, moves string }

func (o opening) position() board.Position {
	p := board.Initial(board.Othello())
	for m := o.moves; m != ""; m = m[2:] {
		p, _ = p.Play(square(m)) // a test plays every line
	}
	return p
}

// square reads the first move of a line.
func square(moves string) board.Square { return board.SquareAt(int(moves[0]-'a'), int(moves[1]-'1')) }

// The lines that others branch from.
const (
	tiger      = "f5d6c3d3c4"
	stephenson = tiger + "f4f6"
	roseBill   = tiger + "f4c5b3c2"
	ishii      = tiger + "f4c5b4b5c6f3e6e3"
	cat        = "f5d6c4d3c5"
	roseStem   = "f5d6c5f4e3c6"
	rose       = roseStem + "d3f6e6d7"
	roseBirth  = rose + "g3c4"
	diagonal   = "f5f6e6d6"
	cow        = diagonal + "c5"
	roseVToth  = cow + "e3d3"
	bat        = cow + "e3e7"
	heath      = diagonal + "e7"
	buffalo    = diagonal + "c3"
)

var openings = [...]opening{
	{"Parallel", "f5f4"},
	{"Perpendicular", "f5d6"},
	{"Diagonal", "f5f6"},

	{"Ganglion", "f5d6c3g5"},
	{"Tiger", tiger},
	{"Aubrey", tiger + "b3"},
	{"Brightwell", tiger + "f4e3"},
	{"Leader's Tiger", tiger + "f4e6"},
	{"Rose-Bill", roseBill},
	{"Central Rose-Bill", roseBill + "b4"},
	{"Nicolet", roseBill + "e3"},
	{"Tamenori", roseBill + "e6"},
	{"Ishii", ishii},
	{"Mainline Tiger", ishii + "g6f6g5d7g3"},
	{"Stephenson", stephenson},
	{"Kung", stephenson + "b4"},
	{"No-Kung", stephenson + "g5"},
	{"No-Kung Continuation", stephenson + "g5e3f3g4h3g3f2"},
	{"Comp'Oth", stephenson + "f3"},
	{"Lightning Bolt", stephenson + "f3e3"},
	{"F.A.T. Draw", stephenson + "f3e6e7d7g6f8f7g5h6h4g4h3h5h7"},

	{"Cat", cat},
	{"Berner", cat + "f4e3f3c2b4b3"},
	{"Sakaguchi", cat + "f4e3f3c2c6"},
	{"Italian", "f5d6c4d3e6"},
	{"No-Cat", "f5d6c4g5"},
	{"Swallow", "f5d6c4g5c6"},
	{"No-Cat Continuation", "f5d6c4g5c6c5d7d3b4c3e3f3"},

	{"Horse", "f5d6c5f4d3"},
	{"Mimura", "f5d6c5f4e3d3"},
	{"Bhagat", roseStem + "d7"},
	{"Inoue", roseStem + "e6"},
	{"Iago", roseStem + "e6f6"},
	{"Shaman", roseStem + "f3"},
	{"Ralle", roseStem + "d3f3"},
	{"Rose", rose},
	{"Greenberg", rose + "e7"},
	{"Flat", rose + "g4"},
	{"Rotating Flat", rose + "g4c4"},
	{"Rotating Flat, Kling Continuation", rose + "g4c4g5c3f7d2e7f2"},
	{"Murakami", rose + "g4c4g6"},
	{"Rose-Birth", roseBirth},
	{"Rose-Birdie", roseBirth + "b4"},
	{"Rose-Tamenori-Kling", roseBirth + "b4c3"},
	{"Brightstein", roseBirth + "g5c3b4e2"},

	{"Semi-Wing", "f5f6c4f4"},
	{"Wing", "f5f6d3f4"},
	{"X-square", diagonal + "g7"},
	{"Raccoon Dog", diagonal + "d7"},
	{"Rocket", diagonal + "c7"},
	{"Hamilton", diagonal + "c7c6d7"},
	{"Lollipop", diagonal + "c7f4"},
	{"Snake", diagonal + "f7"},
	{"Pyramid", diagonal + "f7e3d7e7c6c5d3"},
	{"Buffalo", buffalo},
	{"Hokuriku Buffalo", buffalo + "d3"},
	{"Maruoka Buffalo", buffalo + "g4c6"},
	{"Tanida Buffalo", buffalo + "f4c6d3e3d2"},
	{"Heath", heath},
	{"Heath-Chimney", heath + "f4"},
	{"Heath-Bat", heath + "g5c5"},
	{"Iwasaki", heath + "g5g4"},
	{"Mimura II", heath + "g5g6e3c5c6d3c4b3"},
	{"Cow", cow},
	{"Chimney", cow + "f4"},
	{"Rose-v-Toth", roseVToth},
	{"Landau", roseVToth + "c4c3"},
	{"Maruoka", roseVToth + "c4c6b5"},
	{"Tanida", roseVToth + "g5"},
	{"Aircraft", roseVToth + "g5d7"},
	{"Sailboat", roseVToth + "g5e2b5"},
	{"Bat", bat},
	{"Bat, Kling Alternative", bat + "f4f7"},
	{"Bat, Kling Continuation", bat + "c6d7f7c7f4g6e8d8c8g5"},
	{"Bat, Piau Continuation", bat + "c7d7c6f7"},
	{"Melnikov", bat + "c7d7c6d3"},
}
