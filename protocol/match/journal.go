package match

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// journal appends each entry in one write, so a kill can tear only the last line.
type journal struct {
	file    *os.File
	lock    *flock.Flock
	regular bool  // and not a device or a pipe
	size    int64 // up to the end of the last whole entry
	mended  bool
}

// openJournal locks the journal and adds its games to the tally. The file stays
// as it is until the first append.
func openJournal(path string, tally *Tally) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if runtime.GOOS == "windows" {
		path += ".lock" // a lock on the journal itself would shut out its readers
	}
	j := &journal{file: file, lock: flock.New(path)}
	if err := j.load(tally); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

func (j *journal) load(tally *Tally) error {
	if info, err := j.file.Stat(); err != nil || !info.Mode().IsRegular() {
		return err
	}
	// A file system that has no locks is no obstacle.
	if locked, err := j.lock.TryLock(); err == nil && !locked {
		return fmt.Errorf("%s: another match is writing to this journal", j.file.Name())
	}
	torn, err := tally.ReadJournal(j.file, j.file.Name())
	if err != nil {
		return err
	}
	j.regular = true
	j.size, err = j.file.Seek(-int64(torn), io.SeekEnd)
	return err
}

// mend drops a torn line, and ends a whole one that lacks its newline.
func (j *journal) mend() error {
	if err := j.file.Truncate(j.size); err != nil || j.size == 0 {
		return err
	}
	var last [1]byte
	if _, err := j.file.ReadAt(last[:], j.size-1); err != nil || last[0] == '\n' {
		return err
	}
	return j.write([]byte{'\n'})
}

func (j *journal) append(entry Entry) error {
	if j.regular && !j.mended {
		if err := j.mend(); err != nil {
			return err
		}
		j.mended = true
	}
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return j.write(append(line, '\n'))
}

// write takes back what a full disk left of a line.
func (j *journal) write(data []byte) error {
	_, err := j.file.Write(data)
	if err == nil {
		j.size += int64(len(data))
	} else if j.regular {
		_, seekErr := j.file.Seek(j.size, io.SeekStart)
		err = errors.Join(err, seekErr, j.file.Truncate(j.size))
	}
	return err
}

func (j *journal) close() (err error) {
	if j.mended {
		err = j.file.Sync()
	}
	return errors.Join(err, j.file.Close(), j.lock.Close())
}
