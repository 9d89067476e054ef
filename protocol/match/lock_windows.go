package match

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// isLockedByAnother takes the file's lock, if it is free, until the file is
// closed. Locks here shut out readers too, so it is on a byte far past the end.
func isLockedByAnother(file *os.File) bool {
	const flags = windows.LOCKFILE_EXCLUSIVE_LOCK | windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
