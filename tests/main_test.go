// Package tests drives the built program from outside, as its users do.
package tests

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// binary is the path of the program under test, built once by TestMain.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "outflank-test")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "outflank")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	status := 1
	if out, err := exec.Command("go", "build", "-o", binary, "../cmd/outflank").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "go build: %v\n%s", err, out)
	} else {
		status = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// dependOnSources reads the source folders while a test runs, which tells go
// test not to reuse a cached result once the program has changed.
func dependOnSources(t *testing.T) {
	t.Helper()
	for _, dir := range []string{"book", "cmd", "engine", "eval", "internal", "protocol"} {
		if err := filepath.WalkDir("../"+dir, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
			t.Fatal(err)
		}
	}
}

// searchPath is PATH with the program under test first.
func searchPath() string {
	return filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")
}
