// Package record reads and writes squares, boards and games.
//
// A Reader streams the records of a file in any supported format, Parse reads
// one from a string, and a Writer writes them. Every game is replayed as it is
// read, so a Record always holds legal moves, with its passes written out.
package record

import (
	"fmt"
	"strconv"
	"time"

	"outflank/engine/board"
	"outflank/engine/game"
)

// Record is a game and what its file says about it. A board is a game without moves.
type Record struct {
	Game *game.Game

	Black, White      string
	Event, Site, Date string
	// TimeControls is indexed by board.Color.
	TimeControls [2]game.TimeControl
	// Stated is the result that the file gives. Outcome has the one to trust.
	Stated Result
	// Notes runs parallel to Game.Moves, and may stop short of it.
	Notes []Note
	// Expected holds the exact scores that an OBF line lists, in its order.
	Expected []MoveScore

	Source Source
}

// Note is what a record says about one move.
type Note struct {
	Score    float64 // in discs, for the side that moved
	HasScore bool
	Time     time.Duration // 0 if unknown
	Comment  string
}

// MoveScore is a move's exact score for the side to move. Move is board.NoMove
// if the file scores the position without naming a move.
type MoveScore struct {
	Move  board.Square
	Score int
}

// Source is the place of a record.
type Source struct {
	File string
	Line int // where the record begins; 0 in a binary file
	Game int // counts the file's records from 1, bad ones included
}

// String returns "file:line", "file:game N" or, for the file as a whole, "file".
func (s Source) String() string {
	switch {
	case s.Line > 0:
		return s.File + ":" + strconv.Itoa(s.Line)
	case s.Game > 0:
		return s.File + ":game " + strconv.Itoa(s.Game)
	}
	return s.File
}

// Defaults supplies what a record leaves unsaid. The zero value is the usual game.
type Defaults struct {
	// Rules gives the variant of records that state none, and the size of move lists.
	Rules board.Rules
	// Start is where move lists begin. The zero value is the standard start of Rules.
	Start board.Position
}

func (d Defaults) complete() Defaults {
	if d.Rules.Size == 0 {
		d.Rules.Size = board.Size8
	}
	if d.Start.Size() == 0 {
		d.Start = board.Initial(d.Rules)
	}
	return d
}

// Note returns the note on Game.Moves()[i], which may be empty.
func (r *Record) Note(i int) Note {
	if i < len(r.Notes) {
		return r.Notes[i]
	}
	return Note{}
}

// Annotate sets the note on the move last played, if there is one.
func (r *Record) Annotate(note Note) {
	played := len(r.Game.Moves())
	if played == 0 || len(r.Notes) < played && note == (Note{}) {
		return
	}
	if r.Notes == nil {
		r.Notes = make([]Note, 0, cap(r.Game.Moves()))
	}
	for len(r.Notes) < played {
		r.Notes = append(r.Notes, Note{})
	}
	r.Notes[played-1] = note
}

// anySide is the mover in a format that does not name one.
const anySide = board.Vacant

// play adds a move that the file credits to side. Passes after the end are
// dropped: referees that know no rules close a game with two.
func (r *Record) play(side board.Color, move board.Square, note Note) error {
	before := r.Game.Position()
	if move == board.Pass && before.Over() {
		return nil
	}
	var err error
	if side != anySide && side != before.Side() && (move == board.Pass || before.CanMove()) {
		err = fmt.Errorf("%s plays %s, but %s is to move", side, move, before.Side())
	} else if err = r.Game.Play(move); err == nil && side == r.Game.Position().Side() {
		err = fmt.Errorf("%s plays %s, but has to pass", side, move)
	}
	if err != nil {
		return fmt.Errorf("move %d: %w", r.Game.Start().Empties()-before.Empties()+1, err)
	}
	r.Annotate(note)
	return nil
}

// mover returns the side that made Game.Moves()[i].
func (r *Record) mover(i int) board.Color { return r.Game.Start().Side() ^ board.Color(i&1) }

// hasUsualStart reports whether a file need not spell out the starting board.
func (r *Record) hasUsualStart() bool {
	return r.Game.Start().WithVariant(board.Standard) == board.Initial(board.Othello())
}

func newRecord(start board.Position) *Record { return &Record{Game: game.New(start)} }
