package train

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"outflank/engine"
	"outflank/engine/board"
)

// labelledGame is a game of self-play. Passes are left out, and labels[i] is
// the score of the board on which cells[i] was played.
type labelledGame struct {
	start  board.Board
	cells  []board.Cell
	labels []engine.Score
}

// sample is a board with its label.
type sample struct {
	board board.Board
	label engine.Score
}

// replay calls visit with each sample of the game.
func (g labelledGame) replay(size board.Size, visit func(sample)) error {
	b := g.start
	for i, cell := range g.cells {
		if size.Moves(b).Empty() {
			b = b.Passed()
		}
		if !size.Moves(b).Has(cell) {
			return fmt.Errorf("move %d is illegal", i+1)
		}
		visit(sample{b, g.labels[i]})
		b = b.After(cell, size.Flips(b, cell))
	}
	return nil
}

// A labels file is this magic, a version byte, the board's size and the
// variant, and then games: a byte for the number of moves, the starting board,
// each move's cell and 16-bit label, and a CRC-32 of the game.
const (
	labelsMagic   = "OUTFLNKL"
	labelsVersion = 1
	boardBytes    = 32
)

func labelsHeader(rules board.Rules) []byte {
	return append([]byte(labelsMagic), labelsVersion, byte(rules.Size), byte(rules.Variant))
}

func appendGames(out []byte, games []labelledGame) []byte {
	for _, g := range games {
		from := len(out)
		out = append(out, byte(len(g.cells)))
		for _, word := range []uint64{g.start.Own.Lo, g.start.Own.Hi, g.start.Opp.Lo, g.start.Opp.Hi} {
			out = binary.LittleEndian.AppendUint64(out, word)
		}
		for i, cell := range g.cells {
			out = binary.LittleEndian.AppendUint16(append(out, byte(cell)), uint16(g.labels[i]))
		}
		out = binary.LittleEndian.AppendUint32(out, crc32.ChecksumIEEE(out[from:]))
	}
	return out
}

var errCutOff = errors.New("the file is cut off")

// readLabels calls visit with each game of a labels file for the given rules.
func readLabels(from io.Reader, rules board.Rules, visit func(labelledGame) error) error {
	r := bufio.NewReaderSize(from, 1<<16)
	if err := readLabelsHeader(r, rules); err != nil {
		return err
	}
	for number := 1; ; number++ {
		if _, err := r.Peek(1); errors.Is(err, io.EOF) {
			return nil
		}
		game, err := readGame(r, rules.Size)
		if err == nil {
			err = visit(game)
		}
		if err != nil {
			return fmt.Errorf("game %d: %w", number, err)
		}
	}
}

func readLabelsHeader(r io.Reader, rules board.Rules) error {
	var h struct {
		Magic   [len(labelsMagic)]byte
		Version uint8
		Rules   board.Rules
	}
	switch err := binary.Read(r, binary.LittleEndian, &h); {
	case err != nil || string(h.Magic[:]) != labelsMagic || h.Rules.Variant > board.Anti:
		return errors.New("not an Outflank labels file")
	case h.Version != labelsVersion:
		return fmt.Errorf("the labels have format version %d, and this program reads version %d", h.Version, labelsVersion)
	case h.Rules != rules:
		return fmt.Errorf("the labels are for %s, not for %s", h.Rules, rules)
	}
	return nil
}

func readGame(r *bufio.Reader, size board.Size) (g labelledGame, err error) {
	count, err := r.Peek(1)
	if err != nil {
		return g, err
	}
	moves := int(count[0])
	raw := make([]byte, 1+boardBytes+3*moves+crc32.Size)
	if _, err := io.ReadFull(r, raw); errors.Is(err, io.ErrUnexpectedEOF) {
		return g, errCutOff
	} else if err != nil {
		return g, err
	}
	body, sum := raw[:len(raw)-crc32.Size], raw[len(raw)-crc32.Size:]
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(body[1+8*i:]) }
	g.start = board.Board{Own: board.Bits{Lo: word(0), Hi: word(1)}, Opp: board.Bits{Lo: word(2), Hi: word(3)}}
	if crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(sum) || !size.Fits(g.start) {
		return g, errors.New("the file is corrupt")
	}
	g.cells, g.labels = make([]board.Cell, moves), make([]engine.Score, moves)
	for i := range moves {
		move := body[1+boardBytes+3*i:]
		g.cells[i], g.labels[i] = board.Cell(move[0]), engine.Score(int16(binary.LittleEndian.Uint16(move[1:])))
	}
	return g, nil
}
