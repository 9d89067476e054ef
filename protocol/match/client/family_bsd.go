//go:build unix && !linux

package client

import (
	"fmt"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// cpuTime asks ps, as macOS tells another process's time only through C libraries.
func (f *family) cpuTime() (total time.Duration) {
	table, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "time=").Output()
	for row := range strings.Lines(string(table)) {
		var group int
		var minutes, seconds float64
		if _, err := fmt.Sscanf(row, "%d %f:%f", &group, &minutes, &seconds); err == nil && group == f.leader {
			total += time.Duration((60*minutes + seconds) * float64(time.Second))
		}
	}
	return total
}
