// Package atomicfile replaces the files that users keep, each in one step.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Write gives the file at path what fill writes, or else leaves it as it was.
// It reports any error in writing, so fill need not look for one. A private file
// stays private, and a symbolic link stays a link.
func Write(path string, fill func(io.Writer)) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	file, err := atomicwriter.New(Target(path), mode)
	if err == nil {
		out := bufio.NewWriterSize(file, 256<<10)
		fill(out)
		err = cmp.Or(out.Flush(), file.Close())
	}
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // without the temporary file's name
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// Check tries whether Write could replace the file, so that no work is done in
// vain. It leaves no trace, since a file is not replaced with nothing.
func Check(path string) error { return Write(path, func(io.Writer) {}) }

// Target returns the name of the file that Write replaces.
func Target(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
