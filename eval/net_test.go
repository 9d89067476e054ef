package eval

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/internal/referee"
)

// randomFloats returns a net of which only the first lanes and rows are in use.
func randomFloats(rules board.Rules, lanes, rows int) *Floats {
	random := rand.New(rand.NewPCG(1, 1))
	draw := func(scale float32) float32 { return scale * (2*random.Float32() - 1) }
	f := &Floats{Rules: rules, Rows: make([][Lanes]float32, Rows), Heads: make([]FloatHead, rules.Size.Cells()+1)}
	for i := range rows {
		for lane := range lanes {
			f.Rows[i][lane] = float32(random.IntN(81)-40) / rowScale
		}
	}
	for i := range f.Heads {
		for lane := range lanes {
			h := &f.Heads[i]
			h.Bias[lane], h.Weight[lane], h.Offset = draw(1), draw(1), draw(1)
		}
	}
	return f
}

// naiveRows reads each pattern off a position that is really turned.
func naiveRows(p board.Position) (rows []uint32) {
	moves := func(p board.Position) [2][]board.Square {
		return [2][]board.Square{p.Moves(), p.WithSide(p.Side().Other()).Moves()}
	}
	first, last := 0, int(p.Size())-1
	var mobility []uint32
	for i, pattern := range patterns[p.Size()] {
		if i == discPatterns {
			mobility = []uint32{uint32(first + len(moves(p)[0])), uint32(first + mobilityRows + len(moves(p)[1]))}
			first += 2 * mobilityRows
		}
		turned, size := p, 0
		for range Turns {
			index := 0
			size = 1
			for name := range strings.FieldsSeq(pattern) {
				sq := board.SquareAt(int(name[0]-'a'), int(name[1]-'1'))
				digit, base := map[board.Color]int{p.Side(): 1, p.Side().Other(): 2}[turned.At(sq)], 3
				if i >= discPatterns {
					digit, base = 4*min(digit, 1), 5
					for side, squares := range moves(turned) {
						if slices.Contains(squares, sq) {
							digit += 1 + side
						}
					}
				}
				index, size = index+digit*size, base*size
			}
			rows = append(rows, uint32(first+index))
			before := turned
			for cell := range board.Cell(p.Size().Cells()) {
				sq := p.Size().Square(cell)
				turned = turned.With(sq, before.At(board.SquareAt(last-sq.Row(), sq.Col())))
			}
		}
		first += size
	}
	return append(rows, mobility...)
}

// naiveValue is the net in floating point, in discs.
func naiveValue(f *Floats, p board.Position) float64 {
	h := f.Heads[p.Empties()]
	sum, output := h.Bias, h.Offset
	for i, row := range naiveRows(p) {
		for lane, x := range f.Rows[row] {
			sum[lane/4*4+(lane+TurnOf(i))%4] += x
		}
	}
	for lane, x := range sum {
		x = min(max(x, 0), 1)
		output += x * x * h.Weight[lane]
	}
	return float64(output) * OutputDiscs
}

func TestKernelsMatchTheNaiveNet(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for size := range patterns {
		floats := randomFloats(board.Rules{Size: size}, Lanes, Rows)
		n, err := floats.Quantise()
		if err != nil {
			t.Fatal(err)
		}
		for range 300 {
			p := referee.RandomPosition(random, n.rules, random.IntN(size.Cells()-4))
			b, h := p.Board(), &n.heads[p.Empties()]
			if got, want := float64(n.Evaluate(b))/100, naiveValue(floats, p); math.Abs(got-want) > 0.35 {
				t.Fatalf("%s: got %.2f discs, want %.2f", p, got, want)
			}
			var v view
			n.layout.look(&v, b)
			wantRows, wantOutput := [RowsRead]uint32(naiveRows(p)), n.forwardPlain(&v, h)
			for kernels := range board.ActiveKernels() + 1 {
				var rows [RowsRead]uint32
				output := wantOutput
				switch kernels {
				case board.Plain:
					n.layout.selectPlain(&rows, &v)
				case board.AVX2:
					selectAVX2(&rows, &n.layout.shuffles, &v)
					output = forwardAVX2(&n.rows.Items[0], &n.layout.shuffles, &v, h)
				case board.AVX512:
					selectAVX512(&rows, &n.layout.shuffles, &v)
					output = forwardAVX512(&n.rows.Items[0], &n.layout.shuffles, &v, h)
				}
				if rows != wantRows || output != wantOutput {
					t.Fatalf("%s on %s: rows %v and output %d, want %v and %d", p, kernels, rows, output, wantRows, wantOutput)
				}
			}
		}
	}
}

func BenchmarkEvaluate(b *testing.B) {
	n, err := Embedded(board.Othello())
	if err != nil {
		b.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var boards [256]board.Board
	for i := range boards {
		boards[i] = referee.PlayedPosition(random, n.rules, 30).Board()
	}
	for i := uint8(0); b.Loop(); i++ {
		n.Evaluate(boards[i])
	}
}
