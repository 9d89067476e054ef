// Package tests drives the built program from outside, as its users do.
package tests

import (
	"fmt"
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

// searchPath is PATH with the program under test first.
func searchPath() string {
	return filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH")
}
