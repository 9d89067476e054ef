package protocol_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"outflank/protocol"
	"outflank/protocol/driver"
	"outflank/protocol/record"
)

var dialects = []protocol.Dialect{protocol.UGI, protocol.GTP, protocol.NBoard, protocol.Edax}

func TestFirstLinePicksTheDialect(t *testing.T) {
	t.Parallel()
	checkExchanges(t, newConfig(protocol.Auto), []exchange{
		{"nothing", "", ""},
		{"ugi", "isready\n", "readyok\n"},
		{"gtp", "protocol_version\n", "= 2\n\n"},
		{"gtp with an id", "7 frobnicate\n", `\?7 unknown command\n\n`},
		{"gtp after a comment", "\n# a script\nname\n", "= Outflank\n\n"},
		{"nboard", "nboard 2\nping 1\n", "pong 1\n"},
		{"anything else", "hello\nname\n", `info string error: unknown command "hello".*\ninfo string error: unknown command "name".*\n`},
		{"quit", "quit\nisready\n", ""},
		{"saved on Windows", "\uFEFFname\r\nVERSION", "= Outflank\n\n= 1.2.3\n\n"},
	})
	mustMatch(t, converse(t, newConfig(protocol.GTP), "isready\n"), `\? unknown command\n\n`)
}

func TestLongLineIsRefused(t *testing.T) {
	t.Parallel()
	long, longest := strings.Repeat("x", record.MaxLine+1), "isready"+strings.Repeat(" ", record.MaxLine-len("isready"))
	checkExchanges(t, newConfig(protocol.Auto), []exchange{
		{"first", long + long + "\nisready\n", "info string error: the line is longer than 4 MB\nreadyok\n"},
		{"at the limit", longest + "\n", "readyok\n"},
		{"gtp", "name\n" + long + "\nname", `= Outflank\n\n\? the line is longer than 4 MB\n\n= Outflank\n\n`},
		{"nboard", "nboard 2\n" + long, "status error: the line is longer than 4 MB\n"},
		{"quoted short", long[:1<<20], `info string error: unknown command "x{1,200}\.\.\.x{1,200}": try help\n`},
	})
}

type failingWriter struct{ err error }

func (w failingWriter) Write([]byte) (int, error) { return 0, w.err }

func TestFailedOutputEndsTheSearchAndTheLoop(t *testing.T) {
	t.Parallel()
	in, open := io.Pipe()
	t.Cleanup(func() { _ = open.Close() })
	script := io.MultiReader(strings.NewReader("go infinite\n"), in)
	if err := protocol.Serve(t.Context(), script, failingWriter{syscall.ENOSPC}, newConfig(protocol.UGI)); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestFailedInputIsReported(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	in := io.MultiReader(strings.NewReader("isready\n"), iotest.ErrReader(syscall.EIO))
	if err := protocol.Serve(t.Context(), in, &out, newConfig(protocol.UGI)); !errors.Is(err, syscall.EIO) || out.String() != "readyok\n" {
		t.Errorf("got %q and %v, want readyok and the reader's error", &out, err)
	}
}

func TestFullQueueEndsAnEndlessSearch(t *testing.T) {
	t.Parallel()
	c := connect(t, newConfig(protocol.UGI))
	c.send("go infinite")
	blank := strings.Repeat(" ", 1<<20)
	for range driver.MaxQueued>>20 + 2 {
		c.send(blank)
	}
	c.await("bestmove ")
	c.hangUp()
}

func TestLogHasEveryLine(t *testing.T) {
	t.Parallel()
	core, logs := observer.New(zap.DebugLevel)
	config := newConfig(protocol.UGI)
	config.Log = zap.New(core)
	converse(t, config, "isready\n")
	if all := logs.All(); len(all) != 2 || all[0].Message != "< isready" || all[1].Message != "> readyok" {
		t.Errorf("got %v", all)
	}
}

func TestPondering(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		dialect            protocol.Dialect
		ask, move          string
		aside, asideAnswer string
	}{
		{protocol.UGI, "go depth 2", "bestmove ", "query p1turn", "response "},
		{protocol.GTP, "genmove b", "= ", "name", "= Outflank"},
		{protocol.NBoard, "go", "=== ", "set depth 2", "set myname"},
	} {
		t.Run(tc.dialect.String(), func(t *testing.T) {
			t.Parallel()
			core, logs := observer.New(zap.DebugLevel)
			config := newConfig(tc.dialect)
			config.Options.Ponder, config.Options.Limits.Depth, config.Log = true, 2, zap.New(core)
			c := connect(t, config)
			c.send(tc.ask)
			c.await(tc.move)
			// The start is never solved, so each entry is a search that a command ended.
			for began := time.Now(); logs.FilterMessage("pondered").Len() < 2; time.Sleep(time.Millisecond) {
				c.send(tc.aside)
				if _, skipped := c.await(tc.asideAnswer); strings.Join(skipped, "") != "" || time.Since(began) > patience {
					t.Fatalf("it should ponder in silence; it said %q", skipped)
				}
			}
			if last := c.hangUp(); strings.Join(last, "") != "" {
				t.Errorf("it said %q unasked", last)
			}
		})
	}
}

func TestRandomBytes(t *testing.T) {
	t.Parallel()
	noise := make([]byte, 1<<17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, dialect := range dialects {
		survive(t, dialect, string(noise))
	}
}

// costly matches the commands that may rightly use a file, or much memory.
var costly = regexp.MustCompile(`(?im)file|loadsgf|hash|threads|tasks|^\s*(set\s+)?-*[hn]\s`)

func FuzzServe(f *testing.F) {
	for dialect, script := range []string{
		"ugi\nsetoption name Size value 10\nposition startpos moves e4\ngo p1time 9 p2time 9\nposition fen " + blocked + " moves 0000\nshow\neval\nperft 2\nquery result",
		"1 boardsize 10\ngogui-interrupt\ntime_settings 1 1 2\ntime_left b 1 0\ngenmove b\nplay w j9\nundo\noutflank-scores\ngogui-rules_board\nfinal_score",
		"set depth 2\nset game (;GM[Othello]TI[0:01]TY[8a]BO[8 " + endgame + "]B[G8/1/2];)\nmove H7/1/2\nhint 3\ngo\nanalyze\nlearn",
		"level 1\nwidth 60\nplay f5d6\nmode 0\nc3\nu\nr\nhint 2\nsetboard " + blocked + "\npass\ngame-time 1:00\nvv\ngo\nnew",
	} {
		f.Add(uint8(dialect), script)
	}
	f.Fuzz(func(t *testing.T, dialect uint8, script string) {
		if !costly.MatchString(script) {
			survive(t, dialects[int(dialect)%len(dialects)], script)
		}
	})
}

// survive checks that a script, however bad, gets only plain text in reply.
func survive(t *testing.T, dialect protocol.Dialect, script string) {
	config := newConfig(dialect)
	config.Options.Limits.Nodes, config.Options.HashMB, config.Options.OwnBook = 100, 1, true
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second) // for a deep perft
	defer cancel()
	var out strings.Builder
	if err := protocol.Serve(ctx, strings.NewReader(script), &out, config); err != nil && ctx.Err() == nil {
		t.Error(err)
	}
	if at := strings.IndexFunc(out.String(), func(r rune) bool { return r > '~' || r < ' ' && r != '\n' }); at >= 0 {
		t.Errorf("%s: byte %d of the replies is %q", dialect, at, out.String()[at])
	}
}

// BenchmarkUGI is a script's round: a position in, a shallow search out.
func BenchmarkUGI(b *testing.B) {
	script := strings.Repeat("position startpos moves f5 d6 c3 d3 c4 f4 f6 f3 e6 e7\ngo depth 1\n", b.N)
	converse(b, newConfig(protocol.UGI), script)
}
