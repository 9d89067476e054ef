package protocol_test

import (
	"strings"
	"testing"

	"outflank/protocol"
	"outflank/protocol/edax"
)

func quietConsole(t *testing.T) protocol.Config {
	config := newConfig(protocol.Edax)
	inv, err := edax.ParseArgs([]string{"-q", "--l", "1"}, config.Options)
	if err != nil {
		t.Fatal(err)
	}
	config.Options, config.Console = inv.Options, inv.Settings
	return config
}

func TestEdaxConsole(t *testing.T) {
	t.Parallel()
	const prompts, whiteAfterF5 = `(?:>\n)+`, `\nEdax plays (F4|D6|F6)\n`
	checkExchanges(t, quietConsole(t), []exchange{
		{"undo and redo", "play f5d6c3\nu\nundo\nu\nu\nr\ngo\n", prompts + whiteAfterF5 + prompts},
		{"new", "setboard " + endgame + "\nplay g8\nn\nn 2\nset level = 7\ngo\n", prompts + `\nEdax plays G8\n` + prompts},
		{"setboard skips the rest", "setboard " + strings.ToLower(endgame[:8]+"/"+endgame[8:]) + ";\nl 7\nhint\n", prompts + `   14   \+18 .* g8 .*\n` + prompts},
		{"play stops at a bad move", "play F5 a1 d6\ngo\n", prompts + whiteAfterF5 + prompts},
		{"play makes a last pass", "play " + toPass + "\ngo\n", prompts + `\nEdax plays (E3|F6)\n` + prompts},
		{"as White", "mode 0\nf5\n", prompts + `\nYou play F5\n\n` + whiteAfterF5 + prompts},
		{"as both", "mode 2\n", prompts + `(?:\n\nEdax plays ..\n){9,}` + prompts},
		{"exit waits its turn", "go\nexit\ngo\n", prompts + `\nEdax plays ..\n` + prompts},
		{"a time ends a deep search", "l 60\nmove-time 0.01\ngo\nt 0:00.1\ngo\n", `(?:` + prompts + `\nEdax plays ..\n){2}` + prompts},
		{"on to GTP", "protocol_version\nname\n", `>\n= 2\n\n= Outflank\n\n`},
		{"on to NBoard", "nboard 1\nping 1\n", `>\npong 1\n`},
	})
}

func TestEdaxStopDropsWhatWaits(t *testing.T) {
	t.Parallel()
	c := connect(t, quietConsole(t))
	c.send("verbose 2", "l 60", "go")
	c.await(" depth|")
	c.send("go", "go", "stop", "verbose 0", "go", "go", "q")
	if last := strings.Join(c.hangUp(), "\n"); strings.Count(last, "Edax plays") < 1 || strings.Contains(last, " depth|") {
		t.Errorf("want the first search's move, and none of the next two:\n%s", last)
	}
}

func TestEdaxWarnsOnStderr(t *testing.T) {
	t.Parallel()
	var stderr strings.Builder
	config := quietConsole(t)
	config.Stderr = &stderr
	script := "f5\ndance\na1\nlevel 61\nsetboard XO X\nsetboard " + strings.Repeat("-", 100) + " X\nhint none\ngo\n"
	mustMatch(t, converse(t, config, script), `>\n\nYou play F5\n(?:>\n){7}\nEdax plays (F4|D6|F6)\n>\n`)
	mustMatch(t, strings.ReplaceAll(stderr.String(), "\nWARNING: ", ""),
		`Unknown command.*dance.*\nillegal move a1.*\nlevel must be .*\nsetboard needs 64 cells.*\n.*8x8 only\n.*hints.*\n`)
}
