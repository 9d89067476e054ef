package tests

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/script/*.txtar. To testscript's language it adds
//
//	status N PROGRAM ARGS...   like exec, but wants the exit status N
//
// and sets $OUTFLANK to the program's path and $EXPECTED to testdata/expected.
// Run some with: go test ./tests -run TestScripts/solve
func TestScripts(t *testing.T) {
	t.Parallel()
	dependOnSources(t)
	here, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": wantStatus},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", searchPath())
			env.Setenv("OUTFLANK", binary)
			env.Setenv("OUTFLANK_CPU", os.Getenv("OUTFLANK_CPU"))
			env.Setenv("EXPECTED", here+"/testdata/expected")
			return nil
		},
	})
}

func wantStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARGS...")
	}
	got := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
