package memory

import "golang.org/x/sys/unix"

// A kernel without transparent huge pages refuses, and the memory works all the same.
func preferHugePages(mapping []byte) { _ = unix.Madvise(mapping, unix.MADV_HUGEPAGE) }
