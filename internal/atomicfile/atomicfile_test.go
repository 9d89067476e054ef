//go:build unix

package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"testing"

	"outflank/internal/atomicfile"
)

func TestWriteKeepsTheLinkAndTheMode(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("private", []byte("old"), 0o600), os.Symlink("private", "link")); err != nil {
		t.Fatal(err)
	}
	want := func(content string) {
		t.Helper()
		if got, err := os.ReadFile("private"); string(got) != content {
			t.Fatalf("the file holds %q, %v; want %q", got, err, content)
		}
	}
	err := errors.Join(atomicfile.Check("link"), atomicfile.Check("new"), atomicfile.Write("link", func(w io.Writer) {
		_, _ = io.WriteString(w, "new")
		want("old")
	}))
	if err != nil {
		t.Fatal(err)
	}
	want("new")
	if info, _ := os.Stat("private"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
	if files, _ := os.ReadDir("."); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}
