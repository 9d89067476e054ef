package tests

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

// dialog is a program behind its pipes.
type dialog struct {
	t   *testing.T
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// startDialog merges stderr into stdout if asked, as some clients do.
func startDialog(t *testing.T, merge bool, program string, args ...string) *dialog {
	t.Helper()
	d := &dialog{t: t, cmd: exec.CommandContext(t.Context(), program, args...)}
	in, inErr := d.cmd.StdinPipe()
	out, outErr := d.cmd.StdoutPipe()
	if inErr != nil || outErr != nil {
		t.Fatal(inErr, outErr)
	}
	if d.in, d.out = in, bufio.NewReader(out); merge {
		d.cmd.Stderr = d.cmd.Stdout
	}
	if err := d.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = d.cmd.Wait() }) // the test's context has ended it, if nothing else has
	return d
}

// ask sends text, and returns all that comes back up to and including end.
func (d *dialog) ask(text, end string) string {
	d.t.Helper()
	if _, err := io.WriteString(d.in, text); err != nil {
		d.t.Fatal(err)
	}
	var reply strings.Builder
	for !strings.HasSuffix(reply.String(), end) {
		b, err := d.out.ReadByte()
		if err != nil {
			d.t.Fatalf("after %q, no %q in %q: %v", text, end, &reply, err)
		}
		reply.WriteByte(b)
	}
	return reply.String()
}

func TestProtocolLoopNamesAClosedPipe(t *testing.T) {
	t.Parallel()
	gone, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	gone.Close()
	var stderr strings.Builder
	cmd := exec.Command(binary)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("go depth 60\n"), out, &stderr
	if _ = cmd.Run(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(stderr.String(), "pipe") {
		t.Errorf("%v, with the message %q", cmd.ProcessState, &stderr)
	}
}

func TestGTPPlaysGRhino(t *testing.T) {
	t.Parallel()
	rhino, err := exec.LookPath("gtp-rhino")
	if err != nil {
		if rhino, err = exec.LookPath("/usr/games/gtp-rhino"); err != nil {
			t.Skip("needs gtp-rhino, from the package grhino")
		}
	}
	engines := [2]*dialog{startDialog(t, true, binary, "--depth", "4", "--seed", "1"), startDialog(t, false, rhino, "--level=1")}
	ask := func(engine int, command string) string {
		reply, ok := strings.CutPrefix(engines[engine].ask(command+"\n", "\n\n"), "=")
		if !ok {
			t.Fatalf("engine %d answers %q with %q", engine, command, reply)
		}
		return strings.TrimSpace(reply)
	}
	for black := range engines {
		for engine := range engines {
			for _, command := range []string{"set_game Othello", "boardsize 8", "clear_board"} {
				ask(engine, command)
			}
		}
		// As under Quarry, neither side is told of a pass.
		for g := game.New(board.Initial(board.Othello())); !g.Position().Over(); {
			side := g.Position().Side()
			if g.Position().MustPass() {
				side = side.Other()
			}
			mover := black ^ int(side)
			reply := ask(mover, "genmove "+side.String())
			if move, err := record.ParseMove(reply); err != nil || move == board.Pass || g.Play(move) != nil {
				t.Fatalf("after %v engine %d plays %q", g.Moves(), mover, reply)
			}
			ask(1-mover, "play "+side.String()+" "+reply)
		}
		// They may differ on the margin, since only one gives the empty squares to the winner.
		if ours, theirs := ask(0, "final_score"), ask(1, "final_score"); ours[0] != theirs[0] {
			t.Errorf("the result is %s to Outflank and %s to GRhino", ours, theirs)
		}
	}
}
