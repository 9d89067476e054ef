package book

import (
	"context"
	"errors"
	"slices"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// ErrEmbedded is the answer of the embedded book to Learn.
var ErrEmbedded = errors.New("the embedded book does not learn: name a book file")

const (
	// learnedPlies is how much of a game Learn keeps: far enough for the
	// searches at its end to see who won.
	learnedPlies = 36
	// learnPatience is enough for other engines to learn their games first.
	learnPatience = time.Minute
)

// Learn adds the opening of a game to the book's file, searching each new
// position to the given depth, and then answers from the new file. If ctx ends
// first, nothing changes. Several processes may learn into one file.
func (b *Book) Learn(ctx context.Context, g *game.Game, s Searcher, depth int) error {
	if b.path == "" {
		return ErrEmbedded
	}
	lock, err := Lock(ctx, b.path, learnPatience)
	if err != nil {
		return err
	}
	defer lock.Close()
	d, err := Load(b.path)
	if err != nil {
		return err
	}
	if err := d.IsFor(g.Start().Rules()); err != nil {
		return b.named(err)
	}
	if err := d.learn(ctx, g, s, max(depth, 1)); err != nil {
		return err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	// Windows does not replace a file that is open.
	return errors.Join(b.close(), d.Save(b.path), b.named(b.open()))
}

// learn adds a game's positions, and then finds the best alternative to each
// of its moves, so that a line that went badly need not be played again. After
// an error the draft is of no use.
func (d *Draft) learn(ctx context.Context, g *game.Game, s Searcher, depth int) error {
	line := slices.DeleteFunc(g.Positions(), func(p board.Position) bool { return p.MustPass() || ply(p) > learnedPlies })
	var added, searched []entry
	for _, p := range line {
		if _, known := d.locate(keyOf(p)); !known {
			added = append(added, entry{key: keyOf(p), leaf: board.NoMove})
		}
	}
	d.entries = append(d.entries, added...)
	d.tidy()
	for _, p := range slices.Backward(line) {
		if e, _ := d.find(keyOf(p)); !d.needsLeaf(e) {
			continue
		}
		e, err := d.search(ctx, s, p, depth)
		if err != nil {
			return err
		}
		searched = append(searched, e)
	}
	d.update(searched)
	return nil
}
