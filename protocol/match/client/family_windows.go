package client

import (
	"os/exec"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// family is the job object that holds an engine and its descendants. Windows
// ends them all when the runner's handle closes, however the runner ends.
type family struct{ job windows.Handle }

func startFamily(cmd *exec.Cmd) (*family, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	f := &family{job}
	runtime.AddCleanup(f, func(job windows.Handle) { _ = windows.CloseHandle(job) }, job)
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pin runtime.Pinner // the call takes the address as an integer
	pin.Pin(limits)
	defer pin.Unpin()
	if _, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits))); err != nil {
		return nil, err
	}
	// In a group of its own, the engine does not get the console's Ctrl-C.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	// This fails only for a process that has ended, which its output will show.
	_ = cmd.Process.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return f, nil
}

func (f *family) kill() { _ = windows.TerminateJobObject(f.job, 1) }

func (f *family) cpuTime() time.Duration {
	// JOBOBJECT_BASIC_ACCOUNTING_INFORMATION starts with the user and kernel times, in 100 ns.
	accounts := new([6]int64)
	var pin runtime.Pinner
	pin.Pin(accounts)
	defer pin.Unpin()
	_ = windows.QueryInformationJobObject(f.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(accounts)), uint32(unsafe.Sizeof(*accounts)), nil)
	return time.Duration(accounts[0]+accounts[1]) * 100
}
