package train

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"outflank/engine"
	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/referee"
)

var quickPlay = Play{Depth: 1, SolveFrom: 4, Seed: 7}

func settings(t *testing.T, threads int) Settings {
	return Settings{Rules: board.Othello(), Out: filepath.Join(t.TempDir(), "out"), Rate: DefaultRate, Threads: threads}
}

func contents(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRunLearnsAndRepeatsAcrossThreadsAndInterruptions(t *testing.T) {
	const games = 400
	whole := settings(t, 1)
	if err := Run(t.Context(), whole, quickPlay, games); err != nil {
		t.Fatal(err)
	}

	broken := settings(t, 3)
	ctx, interrupt := context.WithCancel(t.Context())
	broken.Report = func(p Progress) {
		if p.Done > games/2 {
			interrupt()
		}
	}
	if err := Run(ctx, broken, quickPlay, games); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run gave %v", err)
	}
	if err := Run(t.Context(), broken, quickPlay, games+1); err == nil || !strings.Contains(err.Error(), "other settings") {
		t.Fatalf("a run with other settings gave %v", err)
	}
	resumedAt := -1
	broken.Report = func(p Progress) {
		if resumedAt < 0 {
			resumedAt = p.Done
		}
	}
	if err := Run(t.Context(), broken, quickPlay, games); err != nil || resumedAt <= games/2 {
		t.Fatalf("resumed at game %d, with error %v", resumedAt, err)
	}
	if !bytes.Equal(contents(t, whole.Out), contents(t, broken.Out)) {
		t.Error("the two runs made different weights")
	}

	net, err := eval.Read(bytes.NewReader(contents(t, whole.Out)))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	var netMiss, blindMiss float64
	for range 200 {
		if p := referee.PlayedPosition(random, whole.Rules, 6); p.CanMove() {
			score := float64(referee.Solve(p))
			netMiss, blindMiss = netMiss+math.Abs(float64(net.Evaluate(p.Board()))/100-score), blindMiss+math.Abs(score)
		}
	}
	if netMiss > 0.85*blindMiss {
		t.Errorf("the net misses by %.0f discs in all, and always guessing a draw by %.0f", netMiss, blindMiss)
	}
}

func TestShardsHoldTheSameGamesAndCanBeFitted(t *testing.T) {
	play := func(first, step int) (path string, games []string) {
		s := settings(t, 2)
		s.From = Embedded
		if err := WriteLabels(t.Context(), s, quickPlay, first, step, 10); err != nil {
			t.Fatal(err)
		}
		err := readLabels(bytes.NewReader(contents(t, s.Out)), s.Rules, func(g labelledGame) error {
			games = append(games, string(appendGames(nil, []labelledGame{g})))
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return s.Out, games
	}
	_, all := play(0, 1)
	evenPath, even := play(0, 2)
	oddPath, odd := play(1, 2)
	if len(all) != 10 || !slices.Equal(slices.Sorted(slices.Values(all)), slices.Sorted(slices.Values(append(even, odd...)))) {
		t.Error("the shards do not add up to the whole")
	}

	s := settings(t, 2)
	var complaint error
	s.From, s.Complain = Embedded, func(err error) { complaint = err }
	if err := os.Truncate(oddPath, int64(len(contents(t, oddPath))-1)); err != nil {
		t.Fatal(err)
	}
	if err := FitLabels(t.Context(), s, []string{evenPath, oddPath}, 1, 1); err != nil || !errors.Is(complaint, errCutOff) {
		t.Fatalf("got %v, and the complaint %v", err, complaint)
	}
	weights := contents(t, s.Out)
	s.From = s.Out
	if err := FitLabels(t.Context(), s, []string{evenPath}, 1, 1); err == nil || !strings.Contains(err.Error(), "is an input") {
		t.Errorf("writing over the starting weights gave %v", err)
	}
	if !bytes.Equal(contents(t, s.Out), weights) {
		t.Error("the starting weights changed")
	}
}

func TestLabelsFollowTheTrace(t *testing.T) {
	wipeOut := referee.Position("XX"+strings.Repeat("-", 62)+" O", board.Standard)
	got := label([]step{
		{side: board.Black, value: 2},
		{side: board.White, value: -10, followed: true},
		{side: board.Black, value: 20, followed: true}, // White passes
		{side: board.Black, value: 60, solved: true},
	}, wipeOut)
	// 0.15*20 + 0.85*60 = 54; 0.15*-10 - 0.85*54 = -47.4; 2 - 0.85*(-47.4+10) = 33.79.
	if want := []engine.Score{3379, -4740, 5400, 6000}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNoiseFitRecoversAKnownModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	deviation := func(share float64, shallow int) float64 { return 6 * math.Exp(-share) / math.Sqrt(float64(1+shallow)) }
	var misses []miss
	for range 4000 {
		share, shallow := random.Float64(), random.IntN(5)
		misses = append(misses, miss{eval.NoiseTerms(share, shallow, shallow+2+random.IntN(6)), math.Abs(random.NormFloat64()) * deviation(share, shallow)})
	}
	noise, exponent := fitNoise(misses), 0.0
	for i, term := range eval.NoiseTerms(0.4, 2, 8) {
		exponent += term * float64(noise[i])
	}
	if got, want := math.Exp(exponent), deviation(0.4, 2); math.Abs(got/want-1) > 0.08 {
		t.Errorf("got %.2f, want %.2f", got, want)
	}
}

func TestRowKernelsMatchThePlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	rows := make([]vector, 30) // few, so that a row is selected twice
	var selected selection
	var steps [eval.RowsRead]float32
	var gradient, sum, wantSum vector
	for i := range selected {
		selected[i], steps[i] = uint32(random.IntN(len(rows))), random.Float32()
		for lane := range eval.Lanes {
			rows[i%len(rows)][lane], gradient[lane] = random.Float32(), random.Float32()
		}
	}
	wantRows := slices.Clone(rows)
	sumRows(&sum, rows, &selected, &selected)
	stepRows(rows, &selected, &steps, &gradient)
	sumRowsPlain(&wantSum, wantRows, &selected)
	stepRowsPlain(wantRows, &selected, &steps, &gradient)
	got, want := slices.Concat(rows, []vector{sum}), slices.Concat(wantRows, []vector{wantSum})
	for i := range got {
		if !slices.EqualFunc(got[i][:], want[i][:], func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Fatalf("vector %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func TestVersion1CheckpointOpensAndWidens(t *testing.T) {
	const lanes, rows, heads = 32, 246_044, 65
	numbers := make([]float32, heads*(2*lanes+1)+rows+rows*lanes)
	for i := range numbers {
		numbers[i] = float32(i%1000 + 1)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, checkpoint{Magic: [8]byte([]byte(checkpointMagic)), Version: 1, Rules: board.Othello(), Games: 7})
	data, _ = binary.Append(data, binary.LittleEndian, numbers)
	c, m, err := decodeCheckpoint(binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)), board.Othello())
	if err != nil {
		t.Fatal(err)
	}
	m.wakeIdleLanes(rand.New(rand.NewPCG(1, 1)))
	got := []float32{float32(c.Games), m.Heads[1].Weight[2], m.Heads[1].Offset, m.energy[3], m.Rows[rows-1][lanes-1], m.Rows[rows][0], m.Heads[1].Weight[lanes]}
	want := []float32{7, numbers[65+lanes+2], numbers[65+2*lanes], numbers[heads*65+3], numbers[len(numbers)-1], 0, 1}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func oneGameFile() []byte {
	return appendGames(labelsHeader(board.Othello()), []labelledGame{{board.Initial(board.Othello()).Board(), []board.Cell{37, 43}, []engine.Score{5, -7}}})
}

func TestBadLabelsAreRefused(t *testing.T) {
	good := oneGameFile()
	for want, data := range map[string][]byte{
		"game 1: the file is cut off": good[:len(good)-1],
		"game 1: the file is corrupt": slices.Replace(slices.Clone(good), 20, 21, 1),
		"not an Outflank labels file": []byte("f5d6c3d3c4f4"),
		"for anti 8x8":                labelsHeader(board.Rules{Size: board.Size8, Variant: board.Anti}),
	} {
		if err := readLabels(bytes.NewReader(data), board.Othello(), newPool(board.Size8, 10).add); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzReadLabels reads its input as a file, and again as a game under a valid checksum.
func FuzzReadLabels(f *testing.F) {
	header, file := labelsHeader(board.Othello()), oneGameFile()
	f.Add(file)
	f.Add(file[len(header) : len(file)-crc32.Size])
	f.Fuzz(func(t *testing.T, input []byte) {
		sealed := binary.LittleEndian.AppendUint32(slices.Concat(header, input), crc32.ChecksumIEEE(input))
		for _, data := range [][]byte{input, sealed} {
			var games []labelledGame
			err := readLabels(bytes.NewReader(data), board.Othello(), func(g labelledGame) error {
				games = append(games, g)
				return g.replay(board.Size8, func(sample) {})
			})
			if err == nil && !bytes.Equal(appendGames(labelsHeader(board.Othello()), games), data) {
				t.Error("the games do not write back as they were read")
			}
		}
	})
}

func FuzzDecodeCheckpoint(f *testing.F) {
	f.Add(append([]byte(checkpointMagic+"\x01\x00\x08"), make([]byte, 100)...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, _, err := decodeCheckpoint(data, board.Othello()); err == nil && len(data) < eval.NarrowRows {
			t.Error("a short checkpoint was accepted")
		}
	})
}
