package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"outflank/cmd/internal/report"
	"outflank/cmd/internal/save"
)

// reviewFiles are the files of --html and --out. They are written at the end,
// so a review that is interrupted leaves the old ones whole.
type reviewFiles struct {
	pagePath, gamesPath string

	page    *save.File
	shown   []report.Game
	games   save.Games
	hasGame bool
}

func (c *call) addReviewFiles() *reviewFiles {
	f := &reviewFiles{}
	c.flags.StringVar(&f.pagePath, "html", "", "write a web page with graphs and diagrams to `FILE`")
	c.flags.Func("out", "write the games with their scores to `FILE`.ggf, .pgn, .sgf or .json", func(path string) error {
		f.gamesPath = path
		_, err := save.GameFormat(path)
		return err
	})
	return f
}

// open refuses a file that cannot be written, or that the command has another use for.
func (f *reviewFiles) open(input *inputFlags) (err error) {
	for _, output := range []string{f.pagePath, f.gamesPath} {
		if info, err := os.Stat(output); err == nil {
			if _, found := input.find(info); found {
				return usagef("%s is both an input and an output", output)
			}
		}
	}
	if f.pagePath != "" {
		if filepath.Clean(f.pagePath) == filepath.Clean(f.gamesPath) {
			return usagef("--html and --out name the same file")
		}
		// "--html game.ggf" is a forgotten page name, not a wish to lose the game.
		if extension := filepath.Ext(f.pagePath); extension != ".html" && extension != ".htm" {
			if _, err := os.Stat(f.pagePath); err == nil {
				return usagef("--html will not replace %s, whose name does not end in .html", f.pagePath)
			}
		}
		if f.page, err = save.New(f.pagePath); err != nil {
			return err
		}
	}
	if f.gamesPath != "" {
		f.games, err = save.NewGames(f.gamesPath)
	}
	return err
}

func (f *reviewFiles) add(g report.Game) error {
	f.hasGame = true
	if f.pagePath != "" {
		f.shown = append(f.shown, g)
	}
	if f.gamesPath == "" {
		return nil
	}
	return f.games.Add(g.Annotated())
}

// commit writes the files, unless no game was reviewed.
func (f *reviewFiles) commit() (err error) {
	if path := cmp.Or(f.pagePath, f.gamesPath); path != "" && !f.hasGame {
		return fmt.Errorf("no game was reviewed, so %s was not written", path)
	}
	if f.pagePath != "" {
		if err = report.WriteHTML(f.page, f.shown); err == nil {
			err = f.page.Commit()
		}
	}
	if f.gamesPath != "" {
		err = errors.Join(err, f.games.Commit())
	}
	return err
}
