package protocol_test

import (
	"os"
	"strings"
	"testing"

	"outflank/protocol"
	"outflank/protocol/gtp"
)

// replies joins the patterns of GTP replies.
func replies(each ...string) string { return strings.Join(each, "\n\n") + "\n\n" }

// plays sends moves that alternate from Black's, and returns the script with its replies.
func plays(moves string) (script, want string) {
	for i, move := range strings.Fields(moves) {
		script, want = script+"play "+"bw"[i%2:i%2+1]+" "+move+"\n", want+replies("= ")
	}
	return script, want
}

func TestGTP(t *testing.T) {
	t.Parallel()
	config := newConfig(protocol.GTP)
	config.Options.Limits.Depth = 2
	block, blockDone := plays(toPass)
	finish, finishDone := plays(wipeOut)
	const side, legal = "gogui-rules_side_to_move\n", "gogui-rules_legal_moves\n"
	checkExchanges(t, config, []exchange{
		{"framing", "\n  # only a comment\n12 name # and one\n\tknown_command\tplay\r\n3 known_command fly\n4\nquit\nname\n",
			replies("=12 Outflank", "= true", "=3 false", `\?4 unknown command`, "= ")},
		{"Quarry's opening", "list_commands\nlist_games\nset_game Othello\nboardsize 8\nclear_board\ntime_settings 60 30 5\ntime_left black 60 0\ngenmove black\n",
			replies(`= (?:\S+\n)+list_games(?:\n\S+)+`, "= Othello", "= ", "= ", "= ", "= ", "= ", "= (d3|c4|f5|e6)")},
		{"refusals", "set_game Go\nboardsize 6\nboardsize x\nundo\nfinal_score\nplay b\nplay red f5\nplay b z0\nplay b a1\nplay b pass\nplay w f4\ngenmove w\nkomi x\ntime_left b soon 0\n" + legal,
			replies(`\? unsupported game`, `\? unacceptable size: .*6x6.*`, `\? syntax error.*`, `\? cannot undo`, `\? cannot score`,
				`\? syntax error.*`, `\? syntax error.*red.*`, `\? syntax error.*z0.*`, `\? illegal move a1.*`, `\? illegal move pass.*`,
				`\? illegal move: it is black's turn`, `\? illegal move: it is black's turn`, `\? syntax error.*`, `\? syntax error.*soon.*`, "= D3 C4 F5 E6")},
		{"reg_genmove does not play", "reg_genmove B\n" + side + "genmove BLACK\n" + side, replies("= ..", "= black", "= ..", "= white")},
		{"an inferred pass is no step", block + legal + "play white E3\nundo\n" + side + "undo\n" + side,
			blockDone + replies("= pass", "= ", "= ", "= black", "= ", "= white")},
		{"a written pass is one", block + "play B PASS\ngenmove w\nundo\n" + side + "undo\ngenmove b\n" + side,
			blockDone + replies("= ", "= (e3|f6)", "= ", "= white", "= ", "= pass", "= white")},
		{"genmove infers a pass", block + "genmove w\n", blockDone + replies("= (e3|f6)")},
		{"a failed play infers none", block + "play w a8\nplay b e3\n" + side, blockDone + replies(`\? illegal move a8.*`, `\? illegal move e3.*`, "= black")},
		{"a finished board", "komi 6.5\n" + finish + "genmove w\nplay b pass\ngenmove b\nplay w a1\nfinal_score\ngogui-rules_final_result\n" + legal,
			replies("= ") + finishDone + replies("= pass", "= ", "= pass", `\? illegal move a1: the game is over`, `= B\+64`, "= Black wins: .* 13 .* 0.", "= ")},
		{"GoGui's board", "play b d3\ngogui-rules_game_id\ngogui-rules_board_size\ngogui-rules_board\n",
			replies("= ", "= Othello", "= 8", `= (\.{8}\n){3}\.{3}XO\.{3}\n\.{3}XX\.{3}\n\.{3}X\.{4}(\n\.{8}){2}`)},
		{"analysis", "gogui-analyze_commands\noutflank-scores\noutflank-variation\nshowboard\n",
			replies(`=( \w+/[^/\n]+/\S+)(\n\w+/[^/\n]+/\S+)+`, `=( [C-F]\d -?\d+\.\d\d){4}`, `=( [A-H]\d)+`, `= (\n.+){10}`)},
	})
}

func TestGTPColumns(t *testing.T) {
	t.Parallel()
	// Black can then play in column 9 of row 6.
	setUp, done := plays("g6 g7 g8 h6")
	setUp, done = "boardsize 10\n"+setUp, replies("= ")+done
	config := newConfig(protocol.GTP)
	checkExchanges(t, config, []exchange{
		{"Quarry", setUp + "play b j6\nplay b I6\nshowboard\n", done + replies(`\? illegal move j6.*`, "= ", `(?s:= .*\n 6 [-.XO ]{16}X [-.]\n.*)`)},
		{"GoGui", "gogui-interrupt\n" + setUp + "gogui-rules_legal_moves\nplay b I6\nplay b J6\nshowboard\n",
			replies("= ") + done + replies("= .*J6.*", `\? syntax error.*J and K`, "= ", `(?s:= .*\n 6 [-.XO ]{16}X [-.]\n.*)`)},
	})
	config.Columns = gtp.SkipI
	mustMatch(t, converse(t, config, setUp+"play b J6\n"), done+replies("= "))
	config.Columns = gtp.WithI
	mustMatch(t, converse(t, config, setUp+"gogui-rules_legal_moves\n"), done+replies("= .*I6.*"))
}

// A search that ignored any of these would outlast the test.
func TestGTPEndsLongSearches(t *testing.T) {
	t.Parallel()
	config := newConfig(protocol.GTP)
	config.Options.Limits.Depth = 60
	checkExchanges(t, config, []exchange{
		{"interrupt", "genmove b\n# interrupt\n", replies("= ..")},
		{"own clock", "time_settings 0.05 0 0\nclear_board\ngenmove b\ngenmove w\n", replies("= ", "= ", "= ..", "= ..")},
		{"overtime", "time_settings 0 0.05 2\ngenmove b\n", replies("= ", "= ..")},
		{"time_left", "time_settings 999999 0 0\ntime_left b 0 0\ngenmove b\n", replies("= ", "= ", "= ..")},
	})
}

func TestGTPLoadSGF(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"Game.sgf":  "(;FF[4]GM[2]SZ[8];B[f5];W[d6];B[c3])",
		"wrong.sgf": "(;FF[4]GM[2]SZ[8];B[f5];W[a1])",
		"large.sgf": "(;FF[4]GM[2]SZ[10];B[e4])",
		"empty.sgf": "",
	} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	const legal, afterF5 = "gogui-rules_legal_moves\n", "= F4 D6 F6"
	mustMatch(t, converse(t, newConfig(protocol.GTP),
		"loadsgf Game.sgf\nundo\nundo\n"+legal+"loadsgf Game.sgf 2\n"+legal+
			"loadsgf wrong.sgf\nloadsgf empty.sgf\nloadsgf none.sgf\n"+legal+"loadsgf large.sgf\ngogui-rules_board_size\n"),
		replies("= ", "= ", "= ", afterF5, "= ", afterF5,
			`\? cannot load file: wrong.sgf.*a1.*`, `\? cannot load file: empty.sgf holds no game`, `\? cannot load file: .*none.sgf.*`, afterF5, "= ", "= 10"))
}
