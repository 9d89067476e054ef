package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"go.uber.org/zap"
)

const (
	// An engine floods its output when it passes either of these.
	maxLineBytes   = 1 << 20
	maxAnswerBytes = 64 << 20
	// tailBytes is how much of an engine's last output is kept for messages.
	tailBytes = 600
	// quitGrace lets an engine that was told to quit save its book.
	quitGrace = 3 * time.Second
	// exitGrace is how long the end of a process and that of its output may lie apart.
	exitGrace = 500 * time.Millisecond
)

// ErrTimeout is wrapped by the error for an answer that did not come in time.
var ErrTimeout = errors.New("no answer")

// process is a running engine and whatever it has started.
type process struct {
	cmd           *exec.Cmd
	family        *family
	stdin, stdout *os.File
	quota         io.LimitedReader
	lines         *bufio.Scanner
	tail          tail
	exited        chan struct{}
	release       func() bool // detaches the process from its context
	log           *zap.Logger
	took          time.Duration // by the last ask
}

// startProcess runs a command, and kills it when ctx ends.
func startProcess(ctx context.Context, args []string, dir string, log *zap.Logger) (*process, error) {
	p := &process{cmd: exec.Command(args[0], args[1:]...), exited: make(chan struct{}), log: log}
	childIn, stdin, inErr := os.Pipe()
	stdout, childOut, outErr := os.Pipe()
	p.stdin, p.stdout = stdin, stdout
	p.cmd.Dir, p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = dir, childIn, childOut, &p.tail
	p.cmd.WaitDelay = exitGrace
	err := errors.Join(inErr, outErr)
	if err == nil {
		p.family, err = startFamily(p.cmd)
	}
	closeAll(childIn, childOut)
	if err != nil {
		closeAll(stdin, stdout)
		return nil, err
	}
	p.quota.R = io.TeeReader(stdout, &p.tail)
	p.lines = bufio.NewScanner(&p.quota)
	p.lines.Buffer(nil, maxLineBytes)
	p.release = context.AfterFunc(ctx, p.kill)
	go func() {
		_ = p.cmd.Wait() // the outcome is in ProcessState
		p.family.kill()
		close(p.exited)
	}()
	return p, nil
}

func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

// ask sends the lines of request, and hands each line of output to handle
// until that is done. The process is killed if this takes longer than limit.
// Reading on the caller's goroutine keeps a move's overhead to two system calls.
func (p *process) ask(request string, limit time.Duration, handle func(line string) (done bool, err error)) error {
	began := time.Now()
	defer func() { p.took = time.Since(began).Round(time.Microsecond) }()
	watchdog := time.AfterFunc(limit, p.kill)
	p.quota.N = maxAnswerBytes
	p.send(request)
	for p.lines.Scan() && p.quota.N > 0 {
		line := strings.TrimSpace(p.lines.Text())
		p.trace("received", line)
		if done, err := handle(line); done || err != nil {
			if !watchdog.Stop() {
				return timeout(limit)
			}
			return err
		}
	}
	switch {
	case !watchdog.Stop():
		return timeout(limit)
	case p.quota.N == 0 || errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return errors.New("flooded its output")
	case p.awaitExit():
		return fmt.Errorf("ended (%s)", p.cmd.ProcessState)
	}
	return errors.New("closed its output")
}

func timeout(limit time.Duration) error {
	return fmt.Errorf("%w within %s", ErrTimeout, limit.Round(time.Millisecond))
}

// send ignores a failed write: the engine's output then tells more of the cause.
func (p *process) send(lines string) {
	p.trace("sent", lines)
	_, _ = p.stdin.WriteString(lines + "\n")
}

func (p *process) trace(direction, text string) {
	if entry := p.log.Check(zap.DebugLevel, direction); entry != nil {
		entry.Write(zap.String("text", text))
	}
}

func (p *process) awaitExit() bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(exitGrace):
		return false
	}
}

// kill also closes the pipes, which a process that left the family may hold.
func (p *process) kill() {
	p.family.kill()
	closeAll(p.stdin, p.stdout)
}

// end kills the process, and waits until it is gone.
func (p *process) end() {
	p.release()
	p.kill()
	<-p.exited
}

// quit asks the process to exit, in the word that all the protocols share, and
// ends it if it does not.
func (p *process) quit() {
	watchdog := time.AfterFunc(quitGrace, p.kill)
	defer watchdog.Stop()
	p.send("quit")
	closeAll(p.stdin)
	<-p.exited
	p.end()
}

// cpuTime returns the user and system time used so far.
func (p *process) cpuTime() time.Duration {
	select {
	case <-p.exited:
		return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
	default:
		return p.family.cpuTime()
	}
}

// tail keeps the last bytes written to it.
type tail struct {
	mu   sync.Mutex
	text []byte
}

func (t *tail) Write(data []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.text = append(t.text, data[max(len(data)-tailBytes, 0):]...)
	t.text = t.text[:copy(t.text, t.text[max(len(t.text)-tailBytes, 0):])]
	return len(data), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return strings.TrimSpace(string(t.text))
}
