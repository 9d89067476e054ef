//go:build unix

package client

import (
	"os/exec"
	"sync"
	"syscall"
)

// family is an engine's process group. Having its own keeps a Ctrl-C from
// reaching the engine, where it would look like a crash.
type family struct {
	leader int
	killed sync.Once // afterwards the group's number may be reused
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	cmd.SysProcAttr = groupAttributes()
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{leader: cmd.Process.Pid}, nil
}

func (f *family) kill() {
	f.killed.Do(func() { _ = syscall.Kill(-f.leader, syscall.SIGKILL) })
}
