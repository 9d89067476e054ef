package protocol_test

import (
	"path/filepath"
	"testing"

	"outflank/book"
	"outflank/engine/board"
	"outflank/protocol"
)

func TestBookFileLearnsAndIsPlayedFrom(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "my book")
	if err := book.NewDraft(board.Othello()).Save(path); err != nil {
		t.Fatal(err)
	}
	with := func(dialect protocol.Dialect) protocol.Config {
		config := newConfig(dialect)
		config.Options.OwnBook, config.Options.BookFile, config.Options.Limits.Depth = true, path, 2
		return config
	}
	const hint = "status searching\n"
	mustMatch(t, converse(t, with(protocol.NBoard), "hint 1\n"), hint+thinking+"status\n")
	mustMatch(t, converse(t, with(protocol.NBoard), setGame("", startBoard, "f5 d6 c3")+"learn\nping 1\n"), "learned\npong 1\n")

	// After f5 d6 the book has c3 and perhaps one other move, and a search scores the rest.
	const bookLine = `book [A-H]\d -?\d+\.\d\d 0 2\n`
	checkExchanges(t, with(protocol.NBoard), []exchange{
		{"hints", "F5\nD6\nhint 64\n", hint + bookLine + `(?:(?:(?:search .*\n){4}nodestats .*\n)+|` + bookLine + `(?:(?:search .*\n){3}nodestats .*\n)+)status\n`},
		{"go", "go\n", bookLine + "=== .." + scoreTime},
		{"another game", setGame("TY[8a]", startBoard, "") + "go\n", "status error: book .*my book: made for another game.*\n" + thinking + "=== .*\n"},
	})
	const fromBook, searched = "info string book move\ninfo .*\nbestmove ..\n", infoLines + "bestmove ..\n"
	mustMatch(t, converse(t, with(protocol.UGI), "go\nsetoption name Level value 1\ngo\n"), fromBook+searched)

	// Unless a file is named on the command line, UGI waits for OwnBook.
	config := with(protocol.UGI)
	config.Options.BookFile = ""
	mustMatch(t, converse(t, config, "go\nsetoption name BookFile value "+path+"\ngo\nsetoption name ownbook value true\ngo\n"),
		searched+searched+fromBook)
}
