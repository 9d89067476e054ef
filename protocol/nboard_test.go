package protocol_test

import (
	"strings"
	"testing"

	"outflank/protocol"
)

const (
	startBoard = "---------------------------O*------*O--------------------------- *"
	thinking   = `(?:search \S+ -?\d+\.\d\d 0 \d\S*\n|nodestats \d+ \d+\.\d+\n)*`
	scoreTime  = `/-?\d+\.\d\d/\d+\.\d+\n`
)

// setGame returns the command for a game whose moves alternate from Black's.
func setGame(tags, start, moves string) string {
	text := "set game (;GM[Othello]PC[NBoard]PB[Black player]PW[White player]RE[?]" + tags + "BO[8 " + strings.ReplaceAll(start, "X", "*") + "]"
	for i, move := range strings.Fields(strings.ToUpper(moves)) {
		text += "BW"[i%2:i%2+1] + "[" + move + "]"
	}
	return text + ";)\n"
}

func TestNBoard(t *testing.T) {
	t.Parallel()
	const shallow, named = "nboard 2\nset depth 2\n", "set myname Outflank2\n"
	const deep, namedDeep = "set depth 60\n", "set myname Outflank60\n"
	const usual, afterF5 = "TI[0]TY[8]", thinking + "=== (F4|D6|F6)" + scoreTime
	checkExchanges(t, newConfig(protocol.NBoard), []exchange{
		{"go does not play", shallow + setGame(usual, startBoard, "f5//1.25") + "ping 1\ngo\ngo\n", named + "pong 1\n" + afterF5 + afterF5},
		{"moves", shallow + "move F5/-1,00/4.0E-4\ngo\n" + setGame(usual, startBoard, "") + "F5\ngo\n", named + afterF5 + afterF5},
		{"unknown commands", "set contempt 100\nset colour blue\ndance\n\n", ""},
		{"errors change nothing", shallow + "move F5\nmove A1\nset game (;GM[Othello]B[F5]W[A1];)\nset game (;GM[Othello]\nset game\nset depth deep\nhint none\ngo\n",
			named + "status error: illegal move a1.*\nstatus error: .*a1.*\n(?:status error: .*\n){4}" + afterF5},
		{"before a forced pass", shallow + setGame(usual, startBoard, toPass) + "go\nhint 4\n",
			named + thinking + "=== PA" + scoreTime + `status searching\n(?:search PA(E3|F6).*\nnodestats .*\n)+status\n`},
		{"after one", shallow + setGame(usual, startBoard, toPass+" pa") + "go\n", named + thinking + "=== (E3|F6)" + scoreTime},
		{"a finished game", shallow + setGame(usual, startBoard, wipeOut) + "hint 1\ngo\n", named + thinking + "=== PA/-64.00/.*\n"},
		{"depth brings its endgame", "set depth 7\n" + setGame(usual, endgame, "") + "hint 2\n",
			"set myname Outflank7\nstatus searching\n" + thinking + `search G8\S+ 18.00 0 100%\nsearch H1\S+ 12.00 0 100%\nnodestats .*\nstatus\n`},
		{"anti", shallow + setGame("TY[8a]", startBoard, wipeOut) + "go\n", named + thinking + "=== PA/64.00/.*\n"},
		{"analyze", "set depth 7\n" + setGame(usual, endgame, "h1") + "analyze\n",
			"set myname Outflank7\nstatus analyzing\nanalysis 1 12.00\nanalysis 0 18.00\nstatus\n"},
		{"learn without a book file", "learn\n", "learned\n"},
		// A search that ignored its clock or its ping would outlast the test.
		{"the clock of the record", deep + setGame("TI[9999:00]", startBoard, "f5 d6//599939.99 c3") + "go\n", namedDeep + thinking + "=== .*\n"},
		{"the clock after a move", deep + setGame("TB[9999:00]TW[0:10]", startBoard, "f5") + "move D6//9.99\nmove C3\ngo\n", namedDeep + thinking + "=== .*\n"},
		{"ping ends what came before it", deep + "go\nhint 4\nanalyze\ngo\nmove F5\nset depth 2\nping 2\ngo\n",
			namedDeep + thinking + `(?:status.*\n)*` + named + "pong 2\n" + afterF5},
	})
}
