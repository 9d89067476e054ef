package tests

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Each wrapper's test sends what that public script sends, and checks what its parser relies on.

const (
	// edaxEndgame is FFO 1: g8 wins by 18, h1 by 12.
	edaxEndgame = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X"
	// edaxBlocked has Black pass, and White end the game on h8 with every disc.
	edaxBlocked  = "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOX- X"
	edaxFinished = "XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX- X"
	edaxFooter   = "  A B C D E F G H            WHITE            A  B  C  D  E  F  G  H\n\n"
)

// runWithProblems runs a program in a folder where p.obf holds the problems.
func runWithProblems(t *testing.T, problems, stdin string, command ...string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = t.TempDir(), strings.NewReader(stdin), &out, &errs
	if err := os.WriteFile(filepath.Join(cmd.Dir, "p.obf"), []byte(problems), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Run(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, &errs)
	}
	return out.String(), errs.String()
}

func edaxCommand(args string) []string {
	return append([]string{binary, "edax"}, strings.Fields(args)...)
}

func edaxSolve(t *testing.T, problems, args string) []string {
	t.Helper()
	stdout, _ := runWithProblems(t, problems, "", edaxCommand(args)...)
	return strings.Split(strings.TrimSuffix(stdout, "\n"), "\n")
}

func startEdax(t *testing.T, merge bool, args string) *dialog {
	return startDialog(t, merge, binary, edaxCommand(args)[1:]...)
}

func wantText(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(got) {
		t.Errorf("got:\n%s\nwant a match for %q", got, pattern)
	}
}

func TestEdaxWrapperFlippy(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("needs /dev/stdin")
	}
	edax := startEdax(t, false, "-solve /dev/stdin -level 16 -verbose 3 -n-tasks 2")
	for _, problem := range [][2]string{{edaxEndgame, `^   14   \+18 .{41}g8 `}, {edaxBlocked, `^    1   -64 .{41}ps H8 `}} {
		edax.ask(problem[0]+";\n", "-----\n")
		rows := strings.Split(edax.ask("", "-----\n"), "\n")
		wantText(t, rows[len(rows)-4], problem[1])
	}
}

func TestEdaxWrapperEdaxWrapper(t *testing.T) {
	t.Parallel()
	lines := edaxSolve(t, "% a comment\n"+edaxEndgame+"; G8:+18\n"+edaxBlocked+"\n"+edaxFinished+"\n", "-solve p.obf -h 20 -n 1 -l 60")
	wantText(t, strings.Join(lines[2:len(lines)-3], "\n"), strings.ReplaceAll(
		`^  1\|   14   \+18 TNS g8( \w\d){6} \n  2\|    1   -64 TNS ps H8 +\n  3\|    1   \+64 TNS +$`,
		"TNS", `[ \d]{7}\d:\d\d\.\d{3} [ \d]{12}\d [ \d]{10}`))
	wantText(t, lines[len(lines)-1], "^3 positions; 0 erroneous move; 0 erroneous score; ")
	_, stderr := runWithProblems(t, "", "", edaxCommand("-v -h")...)
	wantText(t, stderr, `^Edax version 4\.6 `)
}

func TestEdaxWrapperRuversi(t *testing.T) {
	t.Parallel()
	wantText(t, edaxSolve(t, edaxEndgame+"\n", "--solve p.obf --eval-file data/eval.dat")[2], `^[^a-zA-Z]* \+18 [^a-zA-Z]*g8 `)
}

func TestEdaxWrapperReversiScripts(t *testing.T) {
	t.Parallel()
	for window, score := range map[string]string{
		"-alpha -1 -beta 1": `>\+\d\d`, "-alpha 20 -beta 30": `<\+(18|20)`, "-alpha 0 -beta 18": `>\+18`, "-alpha -64 -beta 64": ` \+18`,
	} {
		lines := edaxSolve(t, edaxEndgame+"\n", "-solve p.obf -n-tasks 2 -level 60 -hash-table-size 23 -verbose 2 -width 200 "+window)
		wantText(t, strings.Join(lines[:6], "\n"), `^\n\*\*\* problem # 1 \*\*\*\n\n  A B C D E F G H\n1 - \. \* \* \* \* \* \. 1\n2 \. O O O \* \* \. O 2 \* to move$`)
		wantText(t, lines[len(lines)-5], `^   14  `+score+` +0:\d\d\.\d{3} +[1-9]\d* `)
	}
}

func TestEdaxWrapperAlphaZeroArcade(t *testing.T) {
	t.Parallel()
	edax := startEdax(t, false, "")
	hints := func(position, count string) string {
		edax.ask("setboard "+position+"\nlevel 8\nhint "+count+"\n", "principal variation\n")
		edax.ask("", "-----\n")
		rows, _, _ := strings.Cut(edax.ask("", "-----\n"), "------+")
		return rows
	}
	wantText(t, hints(edaxEndgame, "2"), `^ +14 +\+18 +\S+ +\d+ +(\d+ +)?g8 .*\n +14 +\+12 +\S+ +\d+ +(\d+ +)?h1 .*\n$`)
	wantText(t, hints(edaxBlocked, "2"), `^$`)
	start := "---------------------------O*------*O--------------------------- *"
	wantText(t, hints(start, "60"), `^( +\d+ +[-+]\d\d +\S+ +\d+ +(\d+ +)?(d3|c4|f5|e6).*\n){4}$`)
}

func TestEdaxWrapperMCTS(t *testing.T) {
	t.Parallel()
	const flags = "-book-usage off -eval-file eval.dat -level 10"
	quiet := startEdax(t, false, "-q "+flags)
	wantText(t, quiet.ask("mode 3\nsetboard "+edaxEndgame+"\ngo\n", "G8\n"), `^>\n>\n>\n\nEdax plays G8\n$`)
	if quiet.ask("quit\n", ">\n"); quiet.cmd.Wait() != nil {
		t.Errorf("after quit: %v", quiet.cmd.ProcessState)
	}
	verbose := startEdax(t, false, flags)
	wantText(t, verbose.ask("mode 3\nsetboard "+edaxEndgame+"\ngo\n", "Edax plays "), `-\n +14 +\+18 .*\n-+\+`)
	verbose.ask("setboard "+edaxFinished+"\ngo\n", ">\n\n*** Game Over ***\n")
}

func TestEdaxWrapperMiacis(t *testing.T) {
	t.Parallel()
	edax := startEdax(t, false, "")
	for _, command := range []string{"", "set level 1\n", "init\n", "play F5\n"} {
		edax.ask(command, edaxFooter)
	}
	wantText(t, edax.ask("go\n", edaxFooter), `\nEdax plays (F4|D6|F6)\n`)
	edax.ask("init\n", edaxFooter)
	wantText(t, edax.ask("play f5d6c5f6e7f4g5e6e3\n", "*** Game Over ***\n"), `Game over .*\n.* Black won `)
}

func TestEdaxWrapperTrainingScripts(t *testing.T) {
	t.Parallel()
	edax := startEdax(t, true, "-q -eval-file eval.dat -book-file book.dat --level 2 -book-randomness 4")
	wantText(t, edax.ask("", ">"), `^>$`)
	for _, step := range [][2]string{
		{"l 3", `^\n>$`}, {"b randomness 2", `^\n>$`}, {"f5", `^\n\nYou play F5\n>$`}, {"go", `^\n\nEdax plays (F4|D6|F6)\n>$`},
		{"setboard " + edaxBlocked, `^\n>$`}, {"go", `plays PS\n>$`}, {"undo", `^\n>$`}, {"pass", `You play PS\n>$`}, {"go", `plays H8\n>$`},
	} {
		wantText(t, edax.ask(step[0]+"\n", "\n>"), step[1])
	}
}

var realEdax = flag.String("edax", "", "the `command` of a real Edax, with its -eval-file, to compare layouts with")

// TestEdaxLayout compares whole outputs, with what depends on the search blanked out.
func TestEdaxLayout(t *testing.T) {
	t.Parallel()
	if *realEdax == "" {
		t.Skip("needs -edax")
	}
	problems := edaxEndgame + "\n" + edaxBlocked + "\n" + edaxFinished + "\n" + edaxEndgame + "; G8:+16; H1:+20\n" + edaxEndgame + "; G8:+18\n"
	console := "level 10\nplay f5d6\nc3\nundo\nredo\nnonsense\nplay d3c4\nnew\nplay d3c3b3b2f5a3a1c1\nsetboard " + edaxEndgame + "\nhint 2\ngo\n" +
		"setboard -X" + edaxBlocked[2:64] + " O\na1\nhint\ngo\nu\npass\ngo\ngo\nhint\ninit\nplay f5d6c5f6e7f4g5e6e3\n"
	for _, args := range []string{"", "-q", "-solve p.obf", "-solve p.obf -q", "-solve p.obf -verbose 2", "-solve p.obf -width 120"} {
		flags := "-l 10 -n 1 -h 16 -book-usage off -ponder off " + args
		want, _ := runWithProblems(t, problems, console, strings.Fields(*realEdax+" "+flags)...)
		got, _ := runWithProblems(t, problems, console, edaxCommand(flags)...)
		if diff := cmp.Diff(edaxLayout(want), edaxLayout(got)); diff != "" {
			t.Errorf("%s (-Edax +Outflank):\n%s", args, diff)
		}
	}
}

// edaxLayout keeps of each search its depth, score and first move, and of the rest only the width.
func edaxLayout(output string) string {
	output = regexp.MustCompile(`(?s)^New book.*?done>\n`).ReplaceAllString(output, "")
	// Of a problem's iterations, only the last is the same.
	output = regexp.MustCompile(`(?m)(?:^.{12} +\d:\d\d\.\d{3} .*\n)+(.{12} +\d:\d\d\.\d{3} .*\n.*\n-.*\n(?:\n\*\*\* p|p\.obf))`).ReplaceAllString(output, "$1")
	output = regexp.MustCompile(`(?m)^p\.obf: \d+ nodes in  0:.*`).ReplaceAllString(output, "p.obf")
	output = regexp.MustCompile(`\d:\d\d\.\d{3}`).ReplaceAllString(output, "0:00.000")
	blank := func(text string) string { return strings.Repeat("#", len(text)) }
	row := regexp.MustCompile(`(?m)(0:00\.000 )([ \d]{12}\d [ \d]{10})( ..)((?: \w\d| ps| PS|   )*)`)
	return row.ReplaceAllStringFunc(output, func(text string) string {
		parts := row.FindStringSubmatch(text)
		return parts[1] + blank(parts[2]) + parts[3] + blank(parts[4])
	})
}
