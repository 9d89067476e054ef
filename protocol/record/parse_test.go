package record_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"outflank/engine/board"
	"outflank/engine/game"
	"outflank/protocol/record"
)

func TestParseMove(t *testing.T) {
	for text, want := range map[string]string{
		"a1": "a1", "F5": "f5", "h8": "h8", "J10": "j10", "a10": "a10", "i9": "i9",
		"pass": "pass", "PASS": "pass", "Pa": "pass", "ps": "pass", "0000": "pass",
	} {
		if move, err := record.ParseMove(text); err != nil || move.String() != want {
			t.Errorf("ParseMove(%q) = %v, %v; want %s", text, move, err, want)
		}
	}
	for _, text := range []string{"", "f", "5f", "f0", "k1", "a11", "f5d6", "f5 ", "pas", "000", "@1", "\xe65"} {
		_, err := record.ParseMove(text)
		wantError(t, text, err, "is not a move")
	}
}

func TestSpellings(t *testing.T) {
	respell := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(afterF5) }
	cells := afterF5[:64]
	rows := func(separator string) (text string) {
		for row := range slices.Chunk([]byte(cells), 8) {
			text += string(row) + separator
		}
		return text
	}
	for want, spellings := range map[string][]string{
		"f5 f4 f3 g4": {
			"f5f4f3g4", "F5F4F3G4", "F5f4F3g4", "f5 f4 f3 g4", "f5, f4, f3, g4.", "f5-f4-f3-g4", "f5 - f4 - f3 - g4",
			"f5\u00a0f4 – f3 -> g4", "1. F5 f4 2. F3 g4", "1.f5 f4 2.f3 g4 *", "1) f5 2) f4 3) f3 4) g4", "1 f5 f4 2 f3 g4",
			"1. f5 1... f4 2. f3! g4?", "7. f5f4f3g4", "Game 1: f5f4f3g4", "f5f4f3g4 -1", "1056798,1,f5f4f3g4", "00001,0,f5f4f3g4",
			`"f5f4f3g4"`, "Ann,Bo,f5f4f3g4,0-1", "2021-03-11\tf5f4f3g4", "+f5-f4+f3-g4: -04 10", "f5f4f3g4 % d6",
			"f5f4f3g4 # d6", "  1.  f5  f4\n  2.  f3  g4\n", "1. f5 f4 2. f3\ng4\n1-0", "01. f5 f4\n02. f3 g4",
			initial + ";F5F4F3G4", initial + " f5 f4 f3 g4", initial + " moves f5 f4 f3 g4", initial + " 1. f5 f4 2. f3 g4",
			"1 (;GM[Othello]TY[8]KB[d3]B[F5]W[f4/1,50]B[f3//4.0E-4]W[g4/x/y];)",
			"(;FF[4]GM[2]SZ[8]B[f5];W[f4];B[f3];W[g4];)",
			"(;GM[2]\n;B[fe]C[a \\] (b)]\n(;W[fd];B[fc](;W[gd])(;W[ec]))\n(;W[df]))",
			"(;FF[4]AP[gogui-twogtp:1]SZ[8];B[fd];W[fe];B[ff];W[ge])",
			"[Event \"?\"]\n1. f5 {a\n[b]} f4 (1... d6 {)} (1... f6)) $2 ; d6\n2. f3\ng4",
			`[Black "A"] [White "B"] 1. f5 f4 2. f3 g4 1/2-1/2`,
			`{"moves":["f5","F4","f3","g4"],"pair":3,"match":{"id":[1]}}`,
			"{\n  \"moves\": [\n    \"f5\", \"f4\", \"f3\", \"g4\"\n  ]\n}",
			`{"players":[{"name":"a"},{"name":"b"}],"position":{"moves":[{"t":5,"m":"f5"},{"m":"f4"},{"m":"f3"},{"m":"g4"},{"s":"LOSE:RESIGN"}]}}`,
		},
		untilPass + " pass e3": {
			untilPass + " e3", untilPass + " pass e3", untilPass + " -- e3", untilPass + " - e3", untilPass + "pae3",
			untilPass + "PSe3", untilPass + "0000e3", untilPass + "--e3", untilPass + "-e3",
			"(;GM[Othello]B[d3]W[c3]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]W[e3];)",
			"(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[];W[e3])",
		},
		untilPass + " pass": {untilPass + " pa", untilPass + " --", untilPass + " -"},
		wipeOut:             {wipeOut + " pass pass", wipeOut + " 64", wipeOut + " 13-0"},
		afterF5: {
			afterF5, strings.ToLower(afterF5), respell("X", "*", "-", "."), respell("X", "b", "O", "w", "-", "_"),
			respell("X", "0", "O", "1", "-", "."), respell("O", "0"), cells + "O", cells + " White", cells + " white to move",
			rows(" ") + "O", rows("/") + " O", strings.Join(strings.Split(cells, ""), " ") + " O", rows("\n") + "O",
			cells + "\nWhite\nA title\n\n" + strings.Repeat("01", 32), cells + "\nWhite to move\nThis file was made for you",
			afterF5 + ";", afterF5 + " % f6 d6", afterF5 + "; D6:+0; F6:-2; --:-127;", afterF5 + " 18", afterF5 + " d6 +2",
			afterF5 + ",d6,1", afterF5 + " d6 -1.25 d6c3", afterF5 + "; bm d6; id \"one\"", "name;" + respell("X", "b", "O", "w", "-", ".", " ", ";") + "; a note;",
			`7,"` + cells + `","O",3`, "8/8/8/3ox3/3xxx2/8/8/8 o", "8/8/8/3OX3/3XXX2/8/8/8 w", "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1",
			`{"position":"` + afterF5 + `","move":"d6","moves":[{"move":"d6"}]}`,
			"(;GM[Othello]BO[8 " + strings.ReplaceAll(rows("\n"), "X", "*") + "O];)",
			"(;GM[2]AB[ed][de:fe]AW[d4]PL[W])",
			`  A B C D E F G H            BLACK
1 - - - - - - - - 1
2 - - - - - - - - 2 O to move
3 - - - - - - - - 3
4 - - - O * . - - 4 *: discs =  4    moves =  4
5 - - - * * * - - 5 O: discs =  1    moves =  3
6 - - - . - . - - 6  empties = 59      ply =  2
7 - - - - - - - - 7
8 - - - - - - - - 8
  A B C D E F G H`,
			" +--------+\n8|--------|\n7|--------|\n6|--------|\n5|---XXX--|\n4|---OX---|\n3|--------|\n2|--------|\n1|--------|\n +--------+\n\nWhite's turn",
		},
		afterF5 + " f6":      {afterF5 + " f6", afterF5 + ";F6", "[FEN \"8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1\"]\n1... f6"},
		blocked + " pass c1": {blocked + " c1", blocked + ";pac1", blocked + " -- c1"},
		initial:              {"", "(;GM[Othello];)", "[Event \"?\"]\n*"},
		initial10 + " g6": {
			initial10 + " g6", "10/10/10/10/4ox4/4xo4/10/10/10/10 x g6", "(;GM[Othello]TY[10]B[g6];)", "(;GM[2]SZ[10];B[gf])",
			"[Size \"10\"]\n1. g6",
		},
		"anti f5": {
			"(;GM[Othello]TY[s8a]B[f5];)", "(;GM[2]RU[anti];B[f5])", "[Variant \"Anti-Reversi\"]\n1. f5",
			`{"variant":"anti","moves":["f5"]}`,
		},
	} {
		for _, text := range spellings {
			if r, err := record.Parse(text, record.Defaults{}); err != nil {
				t.Errorf("%q: %v", text, err)
			} else if got := summary(r); got != want {
				t.Errorf("%q\n got %s\nwant %s", text, got, want)
			}
		}
	}
}

func TestBadRecords(t *testing.T) {
	const sixBySix = "--------------OX----XO-------------- X"
	for text, want := range map[string]string{
		"hello":                                 `"hello" is not a board, a move list or a game`,
		"z9":                                    `"z9" is not a move`,
		"f5 d6 oops c3":                         `"oops" is not a move`,
		"f5 d6 3":                               `"3" is not a move`,
		"f5d63d3":                               `"3d3" is not a move`,
		"f5 d6 3 d3":                            `"3" is not a move`,
		"f5,d6,zz,c3":                           `is not a move`,
		"f5d6c":                                 `"c" is not a move`,
		"f5d6a1":                                "move 3: illegal move a1",
		"f5 pass":                               "white has a move",
		"f5 -- d6":                              "white has a move",
		"f5j10":                                 "off the 8x8 board",
		"f5 1-0 d6 c3":                          "after the result",
		wipeOut + " a1":                         "the game is over",
		"f5\nf5":                                "more than one",
		initial[:64]:                            "no side to move",
		initial[:64] + " Z":                     "no side to move",
		initial[:64] + " -":                     "no side to move",
		initial[1:]:                             "has 63 cells",
		"-" + initial:                           "has 65 cells",
		"--" + initial:                          "has 66 cells",
		"XO-- X":                                "has 4 cells",
		initial[:9] + "?" + initial[10:]:        `cell 10 of the board is "?"`,
		"0" + initial[1:]:                       "could be either colour",
		sixBySix:                                "6x6",
		"6/6/2ox2/2xo2/6/6 x":                   "6x6",
		"8/8/8/3ox2/3xo3/8/8/8 x":               `row "3ox2"`,
		"8/8/8/3ox3/3xo3/8/8/8":                 "no side to move",
		initial + " z9":                         `"z9" is not a move`,
		initial + " f5 a1 12:30":                "illegal move a1",
		initial + "; F5:+99;":                   "the score of f5",
		initial + "; F5:":                       "the score of f5",
		"(;GM[Othello]TY[4];)":                  "4x4",
		"(;GM[Othello]TY[88];)":                 "octagonal",
		"(;GM[Othello]BO[10 " + initial + "];)": "BO says 10x10",
		"(;GM[Othello]W[f5];)":                  "black is to move",
		"(;GM[Othello]BO[8 " + blocked + "]B[c1];)": "has to pass",
		"(;GM[Othello]B[f5]W[d":                     "cut off",
		"(;GM[Amazons];)":                           "not Reversi",
		"(;GM[1]SZ[19];B[dd])":                      "not Reversi",
		"(;GM[2]SZ[6])":                             "6x6",
		"(;GM[2]AB[j10])":                           "not a square",
		"(;GM[2];B[f5];AW[a1])":                     "middle of the game",
		"[Event \"cut":                              "not closed",
		"[Event \"?\"]":                             "cut off",
		"[Event \"?\"]\n1. f5 {cut":                 "cut off",
		`{"moves":["f5"`:                            "cut off",
		`{"moves":"f5"}`:                            `field "moves"`,
		`{"error":"x"}`:                             "neither",
		`{"variant":"go","moves":[]}`:               "unknown variant",
		"a b c d\n1 ----\n2 -OX-\n3 -XO-\n4 ----":   "4x4",
		"1 --------\n2 --------":                    "2 of 8 rows",
		strings.Repeat("---OX---\n", 8):             "no side to move",
	} {
		_, err := record.Parse(text, record.Defaults{})
		wantError(t, text, err, want)
	}
}

func TestDefaults(t *testing.T) {
	rules := board.Rules{Size: board.Size10, Variant: board.Anti}
	for text, want := range map[string]string{
		"g6":                         "anti " + initial10 + " g6",
		initial:                      "anti " + initial,
		"(;GM[othello]B[f5];)":       "anti f5",
		"(;GM[Othello]TY[8]B[f5];)":  "f5",
		"[Variant \"xot\"]\n1. f5 *": "anti f5",
	} {
		if r, err := record.Parse(text, record.Defaults{Rules: rules}); err != nil || summary(r) != want {
			t.Errorf("%q gives %+v, %v; want %s", text, r, err, want)
		}
	}
	r, err := record.Parse("f6", record.Defaults{Start: parse(t, afterF5).Game.Position()})
	if err != nil || summary(r) != afterF5+" f6" {
		t.Errorf("from a given start: %+v, %v", r, err)
	}
}

func TestOutcome(t *testing.T) {
	score := func(discs int, reason string) record.Result {
		return record.Result{Known: record.FullScore, Score: discs, Reason: reason}
	}
	whiteWins := record.Result{Known: record.WinnerOnly, Score: -1}
	for text, want := range map[string]record.Result{
		"f5":                                {},
		wipeOut + " 0-1":                    score(64, ""), // the board is right
		"f5d6 -1":                           whiteWins,
		"7,-1,f5d6":                         whiteWins,
		"+f5-d6: -04 10":                    score(-4, ""),
		"(;GM[Othello]RE[?]B[f5];)":         {},
		"(;GM[Othello]RE[+64.000:t]B[f5];)": score(64, record.ReasonTime),
		"(;GM[Othello]KM[-3.133]RE[-22.87]B[f5];)":       score(-26, ""),
		"(;GM[2]RE[W+26];B[f5])":                         score(-26, ""),
		"(;GM[2]RE[W+Resign];B[f5])":                     {Known: record.WinnerOnly, Score: -1, Reason: record.ReasonResigned},
		"[Result \"0-1\"]\n1. f5 0-1":                    whiteWins,
		"[Result \"47-17\"]\n1. f5 1-0":                  score(30, ""),
		"[Variant \"anti\"]\n1. f5 47-17":                score(-30, ""),
		`{"moves":["f5"],"result":-64,"reason":"crash"}`: score(-64, "crash"),
	} {
		if got := parse(t, text).Outcome(); got != want {
			t.Errorf("%q: outcome %+v, want %+v", text, got, want)
		}
	}
}

func TestDetails(t *testing.T) {
	f5, d3 := board.SquareAt(5, 4), board.SquareAt(3, 2)
	fiveMinutes := game.TimeControl{Main: 5 * time.Minute}
	for text, want := range map[string]record.Record{
		`(;GM[Othello]PC[GGS/os]DT[947375357]PB[ann\]PW[?]TB[05:00//02:00]TW[1:00:00/2.5]B[f5//0.01]W[d6/-1,50];)`: {
			Black: `ann\`, Site: "GGS/os", Date: "947375357",
			TimeControls: [2]game.TimeControl{fiveMinutes, {Main: time.Hour, Increment: 2500 * time.Millisecond}},
			Notes:        []record.Note{{Time: 10 * time.Millisecond}, {Score: -1.5, HasScore: true}},
		},
		"[Date \"2027.??.??\"]\n[Date \"0.0.0\"]\n[White \"Bo \"B\" C\"]\n[TimeControl \"300\"]\n\n1. f5 {usual} d6 {[%emt 0:01:02]} *": {
			White: `Bo "B" C`, Date: "2027.??.??", TimeControls: [2]game.TimeControl{fiveMinutes, fiveMinutes},
			Notes: []record.Note{{Comment: "usual"}, {Time: 62 * time.Second}},
		},
		"(;GM[2]EV[Open\\\n 1]TM[300];B[f5];W[d6]V[2])": {
			Event: "Open 1", TimeControls: [2]game.TimeControl{fiveMinutes, fiveMinutes},
			Notes: []record.Note{{}, {Score: -2, HasScore: true}},
		},
		`{"start":"` + blocked + `","moves":["c1"],"times":[0.25],"scores":[64]}`: {
			Notes: []record.Note{{}, {Score: 64, HasScore: true, Time: 250 * time.Millisecond}},
		},
		initial + "; F5:+18; d3: -2; --:-127;":            {Expected: []record.MoveScore{{f5, 18}, {d3, -2}}},
		"id;" + initial[:64] + ";b; F5:+18. D3:+0.;":      {Expected: []record.MoveScore{{f5, 18}, {d3, 0}}},
		initial + "; -6;":                                 {Expected: []record.MoveScore{{board.NoMove, -6}}},
		blocked + "; PA:-64;":                             {Expected: []record.MoveScore{{board.Pass, -64}}},
		initial + " 12":                                   {},
		initial + "; F5:+1.5; time 0:12; note: patterns;": {},
	} {
		if diff := cmp.Diff(want, *parse(t, text), cmpopts.IgnoreFields(want, "Game")); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}
