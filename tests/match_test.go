//go:build unix

package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"outflank/protocol/match"
	"outflank/protocol/record"
)

// arena is a directory to hold matches in, with the mock engine at hand.
type arena struct {
	*testing.T
	dir, mockPath string
}

// TestMatch builds the mock engine once for all the tests that need it.
func TestMatch(t *testing.T) {
	t.Parallel()
	mockPath := filepath.Join(t.TempDir(), "mockengine")
	if out, err := exec.Command("go", "build", "-o", mockPath, "./mockengine").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for name, test := range map[string]func(arena){
		"passes": arena.testPasses, "faults": arena.testFaults, "clocks": arena.testClocks, "times": arena.testTimes,
		"kill": arena.testKill, "children": arena.testChildren, "full disk": arena.testFullDisk, "sprt": arena.testSPRT,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(arena{t, t.TempDir(), mockPath})
		})
	}
}

func (a arena) mock(name, proto, flags string) string {
	return fmt.Sprintf("--engine=name=%s,proto=%s,cmd='%s' -proto %s %s", name, proto, a.mockPath, proto, flags)
}

func (a arena) command(journal string, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, append([]string{"match", "--json", "--seed=1", "--out", journal}, args...)...)
	cmd.Dir, cmd.Stderr = a.dir, a.Output()
	return cmd
}

func (a arena) play(journal string, args ...string) (summary match.Summary, entries []match.Entry) {
	a.Helper()
	out, err := a.command(journal, args...).Output()
	if err == nil {
		err = json.Unmarshal(out, &summary)
	}
	if err != nil {
		a.Fatalf("%q: %v", args, err)
	}
	return summary, a.entries(journal)
}

func (a arena) read(name string) []byte {
	data, _ := os.ReadFile(filepath.Join(a.dir, name)) // it may not be there yet
	return data
}

func (a arena) entries(journal string) (entries []match.Entry) {
	for line := range bytes.Lines(a.read(journal)) {
		var entry match.Entry
		if err := json.Unmarshal(line, &entry); err != nil {
			a.Fatalf("%v in %s", err, line)
		}
		entries = append(entries, entry)
	}
	slices.SortFunc(entries, func(x, y match.Entry) int { return x.Game - y.Game })
	return entries
}

func (a arena) await(what string, happened func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			a.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (a arena) start(cmd *exec.Cmd) {
	if err := cmd.Start(); err != nil {
		a.Fatal(err)
	}
	a.Cleanup(func() { _ = cmd.Process.Kill() })
}

// Each pairing has an engine that needs passes written and one that refuses them.
func (a arena) testPasses() {
	for i, engines := range [][]string{
		{a.mock("a", "ugi", ""), a.mock("b", "gtp", "-skips")},
		{a.mock("a", "ugi", "-skips"), a.mock("b", "nboard", "")},
		{a.mock("a", "nboard", ""), a.mock("b", "gtp", "")},
	} {
		summary, entries := a.play(strconv.Itoa(i), append(engines, "--games=30", "--tc=600+1")...)
		passes := 0
		for _, entry := range entries {
			r, err := entry.Record(record.Defaults{})
			if err != nil || entry.Reason != "finished" || !r.Game.Position().Over() {
				a.Fatalf("%q: game %d: %v, %s: %s", engines, entry.Game, err, entry.Fault, entry.LastOutput)
			}
			if slices.Contains(entry.Moves, "pass") {
				passes++
			}
			if score := entry.Scores[entry.OpeningMoves]; entry.Black == "a" && *score != -1.25 {
				a.Errorf("%q: the first score is %v, want -1.25", engines, *score)
			}
		}
		// The mocks move alike, so the games of a pair are the same with colours swapped.
		if passes == 0 || summary.Pentanomial[2] != 15 || *summary.MeanMargin != 0 {
			a.Errorf("%q: %d games with a pass, and %+v", engines, passes, summary)
		}
	}
}

func (a arena) testFaults() {
	for _, c := range []struct{ proto, fault, reason, cause string }{
		{"ugi", "crash", "crash", "exit status 1"},
		{"gtp", "crash", "crash", "exit status 1"},
		{"ugi", "close", "crash", "closed its output"},
		{"ugi", "flood", "crash", "flooded"},
		{"gtp", "endless-line", "crash", "flooded"},
		{"ugi", "d4", "illegal", "the square is taken"},
		{"ugi", "0000", "illegal", "white has a move"},
		{"gtp", "j10", "illegal", "off the 8x8 board"},
		{"gtp", "nonsense", "illegal", "NONSENSE"},
		{"gtp", "resign", "resigned", "resigned"},
	} {
		summary, entries := a.play(c.proto+c.fault, a.mock("bad", c.proto, "-fault "+c.fault), a.mock("good", "ugi", ""), "--games=3")
		lost := entries[1]
		if lost.Reason != c.reason || *lost.Result != 64 || !strings.Contains(lost.Fault, c.cause) {
			a.Errorf("%v: got %s, %d, %q", c, lost.Reason, *lost.Result, lost.Fault)
		}
		if c.fault == "crash" && !strings.Contains(lost.LastOutput, "out of discs") {
			a.Errorf("%v: the last output is %q", c, lost.LastOutput)
		}
		margin := float64(*entries[0].Result+*entries[2].Result) / 2
		if entries[2].Reason != "finished" || summary.Engines[0].Faults[c.reason] != 1 || *summary.MeanMargin != margin {
			a.Errorf("%v: the next game is %s, and the summary %+v", c, entries[2].Reason, summary)
		}
	}
}

func (a arena) testClocks() {
	for i, limit := range []string{"-fault hang,tc=0.2", "-fault hang,movetime=50ms", "-fault hang,depth=1", "-sleep 60ms,tc=0.2+0.01"} {
		// Only the second engine, which is White, has a limit that it can overstep.
		_, entries := a.play(strconv.Itoa(i), a.mock("good", "ugi", ",tc=600"), a.mock("slow", "ugi", limit), "--games=1", "--hang-timeout=1s")
		if lost := entries[0]; lost.Reason != "time" || *lost.Result != 64 || lost.EngineMoves[1] > 5 {
			a.Errorf("%s: got %s, %d, after %d moves", limit, lost.Reason, *lost.Result, lost.EngineMoves[1])
		}
	}
}

func (a arena) testTimes() {
	script := fmt.Sprintf(`--engine=name=busy,cmd=sh -c '"%s" -burn 15ms; true'`, a.mockPath)
	summary, _ := a.play("times", script, a.mock("idle", "ugi", "-sleep 15ms"), "--games=2")
	busy, idle := summary.Engines[0], summary.Engines[1]
	if busy.WallSeconds < 0.015*float64(busy.Moves) || idle.WallSeconds < 0.015*float64(idle.Moves) || busy.CPUSeconds <= idle.CPUSeconds {
		a.Errorf("got %+v and %+v", busy, idle)
	}
}

func (a arena) testKill() {
	args := []string{a.mock("a", "ugi", "-sleep 100us"), a.mock("b", "gtp", ""), "--games=30"}
	for _, lines := range []int{3, 11} {
		cmd := a.command("killed", append(args, "--games=100000", "--concurrency=2")...)
		a.start(cmd)
		a.await("games", func() bool { return bytes.Count(a.read("killed"), []byte("\n")) >= lines })
		if out, err := a.command("killed", args...).Output(); err == nil {
			a.Errorf("a second runner shared the journal: %s", out)
		}
		_, _ = cmd.Process.Kill(), cmd.Wait()
	}
	args = append(args, fmt.Sprint("--games=", bytes.Count(a.read("killed"), []byte("\n"))+10))
	_, resumed := a.play("killed", args...)
	_, whole := a.play("whole", args...)
	if diff := cmp.Diff(whole, resumed, cmp.Comparer(func(x, y match.Entry) bool {
		return x.Game == y.Game && slices.Equal(x.Moves, y.Moves)
	})); diff != "" {
		a.Error(diff)
	}
}

// isRunning does not count a zombie, which no one may be there to reap.
func isRunning(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func (a arena) testChildren() {
	if runtime.GOOS != "linux" {
		a.Skip("needs /proc")
	}
	a.play("ended", a.mock("a", "ugi", "-pids pids"), a.mock("b", "ugi", "-pids pids"), "--games=1")
	for i, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		cmd := a.command("stopped", a.mock("a", "ugi", "-pids pids -fault hang"), a.mock("b", "ugi", "-pids pids -fault hang"))
		a.start(cmd)
		a.await("the engines", func() bool { return len(bytes.Fields(a.read("pids"))) == 8+4*i })
		_ = cmd.Process.Signal(signal)
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || len(a.read("stopped")) > 0 {
			a.Errorf("%v: %v, with the journal %q", signal, cmd.ProcessState, a.read("stopped"))
		}
	}
	a.await("all children to end", func() bool { return !slices.ContainsFunc(strings.Fields(string(a.read("pids"))), isRunning) })
}

// A limit on the size of files cuts a write short, as a full disk does.
func (a arena) testFullDisk() {
	args := []string{a.mock("a", "ugi", ""), a.mock("b", "ugi", ""), "--games=20"}
	cmd := exec.Command("sh", append([]string{"-c", `ulimit -f 10; exec "$@"`, "sh"}, a.command("full", args...).Args...)...)
	cmd.Dir = a.dir
	out, err := cmd.CombinedOutput()
	kept := len(a.entries("full"))
	if err == nil || !bytes.Contains(out, []byte("file too large")) || kept == 0 || !bytes.Contains(out, fmt.Appendf(nil, `"games":%d,`, kept)) {
		a.Errorf("%v, %d games kept: %s", err, kept, out)
	}
	if _, entries := a.play("full", args...); len(entries) != 20 {
		a.Errorf("the resumed journal has %d games", len(entries))
	}
}

func (a arena) testSPRT() {
	args := []string{a.mock("a", "ugi", ""), a.mock("b", "ugi", ""), "--sprt=0,50", "--concurrency=3"}
	first, entries := a.play("sprt", args...)
	again, _ := a.play("sprt", args...)
	// Every pair is level, and each adds log(2 - 2·0.5715) = -0.154 to the LLR.
	if first.SPRT != "H0" || first.Pentanomial[2] != 20 || first.Games != len(entries) || !cmp.Equal(first, again) {
		a.Errorf("got %+v, and then %+v", first, again)
	}
}
