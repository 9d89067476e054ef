package record

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"outflank/engine/board"
)

// wthorHeader begins game files and name files alike.
type wthorHeader struct {
	Century, Year, Month, Day uint8
	Games                     uint32
	Names, GameYear           uint16
	Size, Puzzles, Depth, _   uint8
}

// Sizes in a WTHOR file, in bytes.
const (
	wthorHeaderSize     = 16
	wthorGameHeadSize   = 8 // three names and two scores
	wthorPlayerSize     = 20
	wthorTournamentSize = 26
)

// startsWTHOR goes by the century of the file's date, which is no character.
func startsWTHOR(in *bufio.Reader) bool {
	first, _ := in.Peek(1)
	return len(first) == 1 && (first[0] == 19 || first[0] == 20)
}

// wthorDecoder reads the games of the French federation's database.
type wthorDecoder struct {
	in      io.Reader
	path    string
	variant board.Variant

	header               wthorHeader
	start                board.Position
	players, tournaments wthorNames
	game                 []byte // nil until the header is read
	count                int
	done                 bool
}

func (d *wthorDecoder) decode() (*Record, Source, error) {
	if d.done {
		return nil, Source{}, io.EOF
	}
	if d.game == nil {
		if err := d.readHeader(); err != nil {
			d.done = true
			return nil, Source{}, err
		}
	}
	d.count++
	source := Source{Game: d.count}
	_, err := io.ReadFull(d.in, d.game)
	if d.done = err != nil; errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) && d.count <= int(d.header.Games) {
		err = fmt.Errorf("the file is cut off: it holds %d whole games, and its header says %d", d.count-1, d.header.Games)
	}
	if err != nil {
		return nil, source, err
	}
	record, err := d.record()
	return record, source, err
}

func (d *wthorDecoder) readHeader() error {
	h := &d.header
	switch err := binary.Read(d.in, binary.LittleEndian, h); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the file is cut off in its WTHOR header")
	case err != nil:
		return err
	case h.Month > 12 || h.Day > 31 || h.Puzzles > 1 || h.Games > 0 && h.Names > 0:
		return errors.New("the file does not begin with a WTHOR header")
	case h.Names > 0:
		return errors.New("this WTHOR file holds names: give a .wtb file, and keep this one beside it")
	case h.Puzzles == 1:
		return errors.New("WTHOR puzzle files are not supported")
	case h.Size == 0:
		h.Size = uint8(board.Size8)
	}
	size, err := board.SizeOf(int(h.Size))
	if err != nil {
		return err
	}
	d.start = board.Initial(board.Rules{Size: size, Variant: d.variant})
	d.game = make([]byte, wthorGameHeadSize+d.start.Empties())
	d.players = findWTHORNames(d.path, ".jou", wthorPlayerSize)
	d.tournaments = findWTHORNames(d.path, ".trn", wthorTournamentSize)
	return nil
}

func (d *wthorDecoder) record() (*Record, error) {
	r, rules := newRecord(d.start), d.start.Rules()
	r.Event, r.Black, r.White = d.tournaments.name(d.game[0:]), d.players.name(d.game[2:]), d.players.name(d.game[4:])
	if d.header.GameYear > 0 {
		r.Date = strconv.Itoa(int(d.header.GameYear))
	}
	if discs, cells := int(d.game[6]), rules.Size.Cells(); discs <= cells {
		r.Stated = discsResult(discs, cells-discs, rules)
	}
	// Moves are numbered on a board with a border all round.
	width := byte(rules.Size) + 2
	for _, code := range bytes.TrimRight(d.game[wthorGameHeadSize:], "\x00") {
		col, row := code%width-1, code/width-1
		if col >= byte(rules.Size) || row >= byte(rules.Size) {
			return nil, fmt.Errorf("the byte %d is not a move", code)
		}
		if err := r.play(anySide, board.SquareAt(int(col), int(row)), Note{}); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// wthorNames is a name file without its header.
type wthorNames struct {
	data  []byte
	width int
}

// findWTHORNames reads the name file that lies beside a game file, under any
// name. Such files only ever grow, so of several it takes the longest.
func findWTHORNames(gamePath, extension string, width int) wthorNames {
	names := wthorNames{width: width}
	if _, err := os.Stat(gamePath); err != nil {
		return names
	}
	dir := filepath.Dir(gamePath)
	entries, _ := os.ReadDir(dir) // games are read without names, too
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), extension) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > int64(wthorHeaderSize+width<<16) {
			continue
		}
		if data, _ := os.ReadFile(path); len(data)-wthorHeaderSize > len(names.data) && binary.LittleEndian.Uint32(data[4:]) == 0 {
			names.data = data[wthorHeaderSize:]
		}
	}
	return names
}

// name returns the name whose number index begins with, or "".
func (n wthorNames) name(index []byte) string {
	at := int(binary.LittleEndian.Uint16(index)) * n.width
	if at+n.width > len(n.data) {
		return ""
	}
	latin1, _, _ := bytes.Cut(n.data[at:at+n.width], []byte{0})
	name, _ := charmap.ISO8859_1.NewDecoder().Bytes(latin1) // every byte has a meaning
	return known(string(bytes.TrimSpace(name)))
}
