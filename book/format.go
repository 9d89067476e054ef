package book

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"

	"outflank/engine/board"
)

// A file is a header, then the entries in key order, in blocks that each end
// with a checksum. docs/book.md gives the bytes.
const (
	magic         = "OUTFLANKBOOK"
	formatVersion = 1
	headerBytes   = 24
	checksumBytes = 4
	blockEntries  = 128
)

// MaxPositions is the size of the largest book.
const MaxPositions = math.MaxInt32

var (
	errNotABook = errors.New("not an Outflank book (`outflank book import` converts those of Edax and Egaroucid)")
	errCutOff   = errors.New("cut off")
	errCorrupt  = errors.New("corrupt")
)

// header says what a file holds, from which its whole layout follows.
type header struct {
	rules board.Rules
	count int
}

func (h header) encode() []byte {
	data := binary.LittleEndian.AppendUint16([]byte(magic), formatVersion)
	data = append(data, byte(h.rules.Size), byte(h.rules.Variant))
	return seal(binary.LittleEndian.AppendUint32(data, uint32(h.count)), 0)
}

func decodeHeader(data []byte) (header, error) {
	if n := min(len(data), len(magic)); string(data[:n]) != magic[:n] {
		return header{}, errNotABook
	}
	if len(data) < headerBytes {
		return header{}, fmt.Errorf("%w: it has only %d bytes", errCutOff, len(data))
	}
	if version := binary.LittleEndian.Uint16(data[12:]); version > formatVersion {
		return header{}, fmt.Errorf("format version %d is newer than this Outflank, which reads version %d", version, formatVersion)
	}
	size, err := board.SizeOf(int(data[14]))
	variant, count := board.Variant(data[15]), binary.LittleEndian.Uint32(data[16:])
	if !sealed(data, 0) || err != nil || variant > board.Anti || count > MaxPositions {
		return header{}, fmt.Errorf("%w: the header is damaged", errCorrupt)
	}
	return header{board.Rules{Size: size, Variant: variant}, int(count)}, nil
}

// wide reports whether a set of discs needs two words.
func (h header) wide() bool { return h.rules.Size != board.Size8 }

func (h header) entryBytes() int {
	if h.wide() {
		return 32 + 6
	}
	return 16 + 6
}

func (h header) blocks() int { return (h.count + blockEntries - 1) / blockEntries }

// offset returns where a block starts, or for blocks(), where the file ends.
func (h header) offset(block int) int64 {
	entries := min(block*blockEntries, h.count)
	return headerBytes + int64(entries)*int64(h.entryBytes()) + int64(block)*checksumBytes
}

// seal appends the checksum of data. Mixing in the offset in the file exposes
// a block that is whole but misplaced.
func seal(data []byte, offset int64) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data)^uint32(offset))
}

func sealed(data []byte, offset int64) bool {
	end := len(data) - checksumBytes
	return binary.LittleEndian.Uint32(data[end:]) == crc32.ChecksumIEEE(data[:end])^uint32(offset)
}

func (h header) appendEntry(data []byte, e entry) []byte {
	le := binary.LittleEndian
	data = le.AppendUint64(le.AppendUint64(data, e.key.Own.Lo), e.key.Opp.Lo)
	if h.wide() {
		data = le.AppendUint64(le.AppendUint64(data, e.key.Own.Hi), e.key.Opp.Hi)
	}
	data = le.AppendUint16(le.AppendUint16(data, uint16(e.value)), uint16(e.leafValue))
	return append(data, byte(e.leaf), e.depth)
}

// entryAt decodes the ith entry of a block.
func (h header) entryAt(block []byte, i int) (e entry) {
	le, data := binary.LittleEndian, block[i*h.entryBytes():]
	e.key.Own.Lo, e.key.Opp.Lo, data = le.Uint64(data), le.Uint64(data[8:]), data[16:]
	if h.wide() {
		e.key.Own.Hi, e.key.Opp.Hi, data = le.Uint64(data), le.Uint64(data[8:]), data[16:]
	}
	e.value, e.leafValue = value(le.Uint16(data)), value(le.Uint16(data[2:]))
	e.leaf, e.depth = board.Square(data[4]), data[5]
	return e
}

// maxValue is the value of winning every square.
func maxValue(size board.Size) value { return discs(size.Cells()) }

// validate refuses an entry that no search can have given.
func (e entry) validate(rules board.Rules) error {
	limit := maxValue(rules.Size)
	switch {
	case !e.key.Own.And(e.key.Opp).Empty():
		return errors.New("both sides hold the same square")
	case e.key.Discs().Hi>>(rules.Size.Cells()-64) != 0:
		return errors.New("a disc is off the board")
	case max(e.value, e.leafValue) > limit || min(e.value, e.leafValue) < -limit:
		return errors.New("a value is out of range")
	case e.leaf == board.Pass:
		return errors.New("its move is an illegal pass")
	case e.leaf == board.NoMove:
		return nil
	}
	_, err := e.position(rules).Play(e.leaf)
	return err
}
