package book

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/gofrs/flock"

	"outflank/internal/atomicfile"
)

// Lock keeps others who call it from changing the book at path until the result
// is closed, so that no one saves over another's work. Readers need no lock.
// If the book is taken, Lock waits for as long as patience.
func Lock(ctx context.Context, path string, patience time.Duration) (io.Closer, error) {
	// The book itself cannot hold the lock, since saving replaces it.
	lock := flock.New(atomicfile.Target(path) + ".lock")
	for deadline := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		switch locked, err := lock.TryLock(); {
		case err != nil:
			return nil, fmt.Errorf("locking book %s: %w", path, err)
		case locked:
			return lock, nil
		case !time.Now().Before(deadline):
			return nil, fmt.Errorf("book %s is being changed by another process", path)
		}
	}
	return nil, ctx.Err()
}
