package tests

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"outflank/engine/board"
)

// batchRow is what stays the same from one run of solve or best to the next.
type batchRow struct {
	Position, Move, Source string
	Score                  float64
	Nodes                  uint64
}

func runBatch(t *testing.T, input string, args ...string) (rows []batchRow) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, append(args, "--json")...)
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(out) {
		var row batchRow
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestBatchIsTheSameOnAnyThreads(t *testing.T) {
	t.Parallel()
	positions := []board.Position{board.Initial(board.Othello())}
	var input strings.Builder
	for i := range 3000 {
		for _, move := range positions[i].Moves() {
			next, _ := positions[i].Play(move)
			positions = append(positions, next)
		}
		fmt.Fprintln(&input, positions[i])
	}
	one := runBatch(t, input.String(), "best", "--depth", "3", "--threads", "1")
	if len(one) != 3000 {
		t.Fatalf("%d rows", len(one))
	}
	for i, row := range one {
		if row.Position != positions[i].String() || row.Source != fmt.Sprint("stdin:", i+1) {
			t.Fatalf("row %d is %+v", i+1, row)
		}
	}
	if many := runBatch(t, input.String(), "best", "--depth", "3", "--threads", "4"); !slices.Equal(one, many) {
		t.Error("four threads answer differently from one")
	}
}

func TestSeedRepeatsALevel(t *testing.T) {
	t.Parallel()
	play := func(seed string) []batchRow {
		return runBatch(t, strings.Repeat("f5d6\n", 500), "best", "--level", "2", "--threads", "4", "--seed", seed)
	}
	if first := play("1"); !slices.Equal(first, play("1")) || slices.Equal(first, play("2")) {
		t.Error("the seed does not decide the answers")
	}
}

func TestBenchRepeats(t *testing.T) {
	t.Parallel()
	first, second := runBatch(t, "", "bench", "--variant", "anti"), runBatch(t, "", "bench", "--variant", "anti")
	if first[0].Nodes == 0 || first[0] != second[0] {
		t.Errorf("%d nodes, then %d", first[0].Nodes, second[0].Nodes)
	}
}

// heldOpen is a command whose input and output the test holds.
type heldOpen struct {
	*exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	lines  *bufio.Reader
	stderr bytes.Buffer
}

func holdOpen(t *testing.T, args ...string) *heldOpen {
	t.Helper()
	h := &heldOpen{Cmd: exec.CommandContext(t.Context(), binary, args...)}
	h.in, _ = h.StdinPipe() // Start would fail too
	h.out, _ = h.StdoutPipe()
	h.lines, h.Stderr = bufio.NewReader(h.out), &h.stderr
	if err := h.Start(); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *heldOpen) ask(t *testing.T, line, want string) {
	t.Helper()
	fmt.Fprintln(h.in, line)
	if got, err := h.lines.ReadString('\n'); !strings.Contains(got, want) {
		t.Fatalf("%s gives %q, %v; want %s", line, got, err, want)
	}
}

func (h *heldOpen) wantFailure(t *testing.T, cause string) {
	t.Helper()
	if err := h.Wait(); h.ProcessState.ExitCode() != 1 || !strings.Contains(h.stderr.String(), cause) {
		t.Errorf("%v, %q; want status 1 and %q", err, &h.stderr, cause)
	}
}

func TestBatchAnswersALineAtATime(t *testing.T) {
	t.Parallel()
	h := holdOpen(t, "best", "--depth", "2", "--json")
	h.ask(t, "f5", `"source":"stdin:1"`)
	h.ask(t, "f5f5", `{"error":`)
	h.ask(t, board.Initial(board.Othello()).String(), `"source":"stdin:3"`)
	h.in.Close()
	h.wantFailure(t, "stdin:2")
}

func TestBatchEndsOnCtrlC(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs signals")
	}
	for name, then := range map[string]string{"waiting": "", "solving": "\nf5"} {
		t.Run(name, func(t *testing.T) {
			h := holdOpen(t, "solve", "--json")
			h.ask(t, "f5d6c5f6e7f4g5e6e3"+then, `"score":-64`)
			if err := h.Process.Signal(os.Interrupt); err != nil {
				t.Fatal(err)
			}
			if rest, _ := io.ReadAll(h.lines); len(rest) > 0 {
				t.Errorf("printed %q", rest)
			}
			h.wantFailure(t, "interrupted")
		})
	}
}

func TestBatchNamesAClosedPipe(t *testing.T) {
	t.Parallel()
	h := holdOpen(t, "best", "--depth", "1")
	h.out.Close()
	fmt.Fprintln(h.in, "f5")
	h.wantFailure(t, "pipe")
}

func TestCommandsNameAFullDisk(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	for _, args := range []string{"--version", "--help", "perft 1", "best --depth 1 --position f5"} {
		h := &heldOpen{Cmd: exec.CommandContext(t.Context(), binary, strings.Fields(args)...)}
		h.Stdout, h.Stderr = full, &h.stderr
		if err := h.Start(); err != nil {
			t.Fatal(err)
		}
		h.wantFailure(t, "no space left")
	}
}
