package tests

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestDocs runs the commands that the manual shows in ```console blocks. A line
// there that starts with "$ " is a command, which goes on after a backslash or
// on lines that start with "> ". Other lines are sample output, and are not
// compared. A page's commands run in order in one shell, in an empty folder,
// and each must succeed. Commands that are slow, or need the source tree or
// another program, go in ```sh blocks, which are not run.
func TestDocs(t *testing.T) {
	t.Parallel()
	dependOnSources(t)
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("needs bash")
	}
	pages, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	readme, _ := filepath.Glob("../README.md")
	for _, page := range append(pages, readme...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
			defer cancel()
			shell := exec.CommandContext(ctx, "bash", "-exc", consoleCommands(string(text)))
			shell.Dir, shell.Env, shell.WaitDelay = t.TempDir(), append(os.Environ(), "PATH="+searchPath()), time.Second
			if out, err := shell.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, out)
			}
		})
	}
}

// consoleCommands returns the commands of a page as a script. In a pipeline,
// any command may fail it but one that "head" cuts short.
func consoleCommands(page string) string {
	var script strings.Builder
	for _, block := range regexp.MustCompile("(?ms)^```console\r?\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		continued := false
		for line := range strings.Lines(block[1]) {
			line = strings.TrimRight(line, "\r\n")
			switch {
			case strings.HasPrefix(line, "$ ") && strings.Contains(line, "| head"):
				line = "set +o pipefail; " + line[2:]
			case strings.HasPrefix(line, "$ "):
				line = "set -o pipefail; " + line[2:]
			case strings.HasPrefix(line, "> "):
				line = line[2:]
			case !continued:
				continue
			}
			script.WriteString(line + "\n")
			continued = strings.HasSuffix(line, `\`) || strings.HasSuffix(line, "|")
		}
	}
	return script.String()
}
