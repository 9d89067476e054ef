//go:build unix

package match

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// isLockedByAnother takes the file's lock, if it is free, until the file is
// closed. A file system that has no locks is no obstacle.
func isLockedByAnother(file *os.File) bool {
	return errors.Is(unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK)
}
