package client

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// clockTick is the unit of the times in /proc, on every architecture Go supports.
const clockTick = 10 * time.Millisecond

// groupAttributes also has the kernel end the engine if the runner is killed outright.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

func (f *family) cpuTime() time.Duration { return treeTime(strconv.Itoa(f.leader)) }

// treeTime counts descendants too, since an engine may sit behind a script.
// A process that has just gone counts as nothing.
func treeTime(pid string) (total time.Duration) {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat")
	afterName := stat[bytes.LastIndexByte(stat, ')')+1:]
	// These four fields are utime, stime, cutime and cstime.
	if fields := strings.Fields(string(afterName)); len(fields) >= 15 {
		for _, field := range fields[11:15] {
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * clockTick
		}
	}
	threads, _ := os.ReadDir("/proc/" + pid + "/task")
	for _, thread := range threads {
		children, _ := os.ReadFile("/proc/" + pid + "/task/" + thread.Name() + "/children")
		for child := range strings.FieldsSeq(string(children)) {
			total += treeTime(child)
		}
	}
	return total
}
