package protocol_test

import (
	"slices"
	"strings"
	"testing"

	"outflank/protocol"
)

const infoLines = `(?:info depth \d+ .*nodes \d+ time \d+ nps \d+.*\n)+`

func TestUGI(t *testing.T) {
	t.Parallel()
	const state, start = "query p1turn\nquery gameover\nquery result\n", "legal moves: d3 c4 f5 e6\n"
	const opening = infoLines + "bestmove (d3|c4|f5|e6)\n"
	checkExchanges(t, newConfig(protocol.UGI), []exchange{
		{"handshake", "ugi\n", `id name Outflank 1\.2\.3\nid author .+\n(option name \w+ type \w+ default \S+.*\n){14}ugiok\n`},
		{"unknown options", "setoption name debug value true\nsetoption name Clear Hash\nsetoption name hash value 2\n", ""},
		{"start", "position startpos\n" + state + "legal\n", "response true\nresponse false\nresponse none\n" + start},
		{"fen", "position fen 8/8/8/3ox3/3xo3/8/8/8 x\nlegal\nposition fen 8/8/8/3OX3/3XO3/8/8/8 w moves F4\nquery p1turn\n", start + "response true\n"},
		{"fen of 10x10", "position fen 10/10/10/10/4ox4/4xo4/10/10/10/10 x\nlegal\n", "legal moves: e4 d5 g6 f7\n"},
		{"bare moves", "position startpos\nmoves f5\nmoves d6\nlegal\n", "legal moves: c3 c4 c5 c6 c7\n"},
		{"wipe-out", "position startpos moves " + wipeOut + "\n" + state + "legal\ngo depth 1\n",
			"response false\nresponse true\nresponse p1win\nlegal moves:\ninfo .* score cp -6400 .*\nbestmove 0000\n"},
		{"wipe-out in anti", "setoption name Variant value anti\nposition startpos moves " + wipeOut + "\nquery result\n", "response p2win\n"},
		{"a blocked side stays on move", "position fen " + blocked + "\nquery p1turn\nlegal\ngo depth 2\n", "response true\nlegal moves: pass\n" + infoLines + "bestmove 0000\n"},
		{"passes written or left out", "position startpos moves " + toPass + " PS e3\nposition startpos moves " + toPass + " 0000 e3\nposition startpos moves " + toPass + " e3\nquery p1turn\n", "response true\n"},
		{"skipped passes", "setoption name SkipPasses value true\nposition startpos moves " + toPass + "\nquery p1turn\ngo depth 1\n", "response false\n" + infoLines + "bestmove (e3|f6)\n"},
		{"solve", "position fen " + endgame + "\ngo depth 14\n", `(?:.*\n)*info depth 14 score cp 1800 .* pv g8 .*\nbestmove g8\n`},
		{"several lines", "setoption name MultiPV value 2\nposition fen " + endgame + "\ngo depth 14\n",
			`(?:.*\n)*info depth 14 multipv 1 score cp 1800 .*\ninfo depth 14 multipv 2 score cp 1200 .* pv h1 .*\nbestmove g8\n`},
		{"least limits", "go depth 0\ngo nodes 0\ngo movetime 0\ngo p1time -5 p2time 9 p1inc 0 p2inc 0\n", "(?:" + opening + "){4}"},
		{"the mover's clock", "position startpos moves f5\ngo p1time 99999999 p2time 1\n", infoLines + "bestmove ..\n"},
		{"piped searches are whole", "go depth 4\ngo depth 4\nquit\n", `(?:(?:info depth [1-3] .*\n)+info depth 4 .*\nbestmove ..\n){2}`},
		{"stop ends all before it", "go depth 60\ngo depth 60\nstop\ngo depth 3\n", "(?:" + opening + `){2}(?:info depth [12] .*\n)+info depth 3 .*\nbestmove ..\n`},
		{"the end of input ends infinite", "go infinite\nlegal\n", opening + start},
		{"quit ends infinite", "go infinite\nquit\n", opening},
		{"perft", "perft 0\nperft 8\n", "perft 0: 1\nperft 8: 390216\n"},
		{"stopped perft", "perft 40\nstop\n", "info string error: perft was stopped\n"},
		{"shell", "eval\nshow\nhelp\n", `eval for black: -?\d+\.\d\d\n(?s:.* 4 - - \. O X - - -\n.*\nperft N .*)`},
		{"starts", "setoption name Start value six\nperft 3\nsetoption name Size value 8\nsetoption name Start value fixed\nsetoption name Size value 8\nlegal\n",
			"perft 3: 132\ninfo string error: .*six.*10x10.*\nlegal moves: b3 c4 f5 e6\n"},
	})
}

func TestUGIFailureChangesNothing(t *testing.T) {
	t.Parallel()
	var exchanges []exchange
	for line, cause := range map[string]string{
		"position startpos moves f5 d6 a1":    "move 3: illegal move a1: it flips nothing for black",
		"moves d6 pass":                       "move 2: illegal move pass: black has a move",
		"position startpos moves z9":          `move 1: "z9" is not a move.*`,
		"position fen 8/8/8/3ox3/3xo3/8/8/8":  ".*no side to move.*",
		"position fen 6/6/2ox2/2xo2/6/6 x":    ".*6x6.*",
		"position startpos f5":                "position takes .*",
		"go depth x":                          `depth must be a whole number .*, not "x"`,
		"go movetime":                         `movetime must be a number, not ""`,
		"go fast":                             `go does not take "fast"`,
		"query moon":                          "query takes .*",
		"setoption name Threads value 0":      "Threads must be .* from 1 to 1024.*",
		"setoption name Size value 6":         ".*6x6.*",
		"setoption name Ponder value perhaps": "Ponder must be true or false.*",
		"setoption name Hash":                 `Hash needs "value VALUE"`,
		"setoption name BookFile value A b":   "book A b: .*",
		"setoption name WeightsFile value é":  `.*\?.*`,
	} {
		exchanges = append(exchanges, exchange{line, "position startpos moves f5\n" + line + "\nlegal\n", "info string error: " + cause + "\nlegal moves: f4 d6 f6\n"})
	}
	checkExchanges(t, newConfig(protocol.UGI), exchanges)
}

func TestUGIIsReadyDuringASearch(t *testing.T) {
	t.Parallel()
	c := connect(t, newConfig(protocol.UGI))
	c.send("go infinite", "legal", "isready")
	_, before := c.await("readyok")
	c.send("isready")
	_, between := c.await("readyok")
	if slices.ContainsFunc(append(before, between...), func(line string) bool { return !strings.HasPrefix(line, "info depth") }) {
		t.Errorf("the search should go on, and legal wait for it: %q, %q", before, between)
	}
	c.send("stop")
	c.await("bestmove ")
	mustMatch(t, strings.Join(c.hangUp(), "\n"), "legal moves: d3 c4 f5 e6")
}

func TestUGIRandomStart(t *testing.T) {
	t.Parallel()
	script := "setoption name Seed value 5\nsetoption name Start value random\n" +
		strings.Repeat("uginewgame\nposition startpos\nlegal\nposition startpos\nlegal\n", 12)
	replies := converse(t, newConfig(protocol.UGI), script)
	if again := converse(t, newConfig(protocol.UGI), script); again != replies {
		t.Errorf("one seed gave\n%s\nand\n%s", replies, again)
	}
	starts := map[string]bool{}
	for pair := range slices.Chunk(slices.Collect(strings.Lines(replies)), 2) {
		if starts[pair[0]] = true; pair[0] != pair[1] {
			t.Errorf("the start changed within a game: %q", pair)
		}
	}
	if len(starts) < 3 {
		t.Errorf("12 games had only these starts: %v", starts)
	}
}

func TestUGILevels(t *testing.T) {
	t.Parallel()
	games := func(level, seed string) string {
		script := "setoption name Level value " + level + "\nsetoption name Seed value " + seed + "\n"
		replies := converse(t, newConfig(protocol.UGI), script+strings.Repeat("position startpos moves f5 d6 c3 d3 c4\ngo depth 3\n", 30))
		return strings.Join(slices.DeleteFunc(strings.Split(replies, "\n"), func(line string) bool { return strings.HasPrefix(line, "info") }), " ")
	}
	if first := games("1", "1"); first != games("1", "1") || first == games("1", "2") {
		t.Errorf("level 1 should repeat with its seed, and only then: %s", first)
	}
}
