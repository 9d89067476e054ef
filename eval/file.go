package eval

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"runtime"
	"unsafe"

	"outflank/engine/board"
)

// header opens a weights file. The heads, the rows and a CRC-32 of all that
// came before follow it. Numbers are little-endian.
type header struct {
	Magic   [8]byte
	Version uint16
	Rules   board.Rules
	Shape   shape
	Noise   Noise
}

// shape is what the weights' meaning depends on.
type shape struct {
	Lanes, RowScale, SumScale, WeightScale uint16
	Rows                                   uint32
}

const (
	magic       = "OUTFLNKW"
	fileVersion = 1
)

func ourShape() shape { return shape{Lanes, rowScale, sumScale, weightScale, Rows} }

func (n *Net) rowBytes() []byte { return unsafe.Slice(&n.rows.Items[0][0], Rows*Lanes) }

// Write writes the net as a weights file.
func (n *Net) Write(w io.Writer) error {
	defer runtime.KeepAlive(n)
	sum := crc32.NewIEEE()
	for _, part := range []any{header{[8]byte([]byte(magic)), fileVersion, n.rules, ourShape(), n.noise}, n.heads, n.rowBytes()} {
		if err := binary.Write(io.MultiWriter(w, sum), binary.LittleEndian, part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

// Read reads a weights file.
func Read(r io.Reader) (*Net, error) {
	n, err := read(r)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the weights file is cut off")
	}
	return n, err
}

func read(r io.Reader) (*Net, error) {
	sum := crc32.NewIEEE()
	summed := io.TeeReader(r, sum)
	h, err := readHeader(summed)
	if err != nil {
		return nil, err
	}
	n, err := newNet(h.Rules)
	if err != nil {
		return nil, err
	}
	n.noise = h.Noise
	if err := binary.Read(summed, binary.LittleEndian, n.heads); err != nil {
		return nil, err
	}
	if _, err := io.ReadFull(summed, n.rowBytes()); err != nil {
		return nil, err
	}
	var stored uint32
	if err := binary.Read(r, binary.LittleEndian, &stored); err != nil {
		return nil, err
	}
	if stored != sum.Sum32() {
		return nil, errors.New("the weights file is corrupt: its checksum does not match")
	}
	return n, nil
}

func readHeader(r io.Reader) (h header, err error) {
	raw := make([]byte, binary.Size(h))
	got, err := io.ReadFull(r, raw)
	if !bytes.HasPrefix([]byte(magic), raw[:min(got, len(magic))]) {
		return h, errors.New("not an Outflank weights file")
	}
	if err != nil {
		return h, err
	}
	if _, err := binary.Decode(raw, binary.LittleEndian, &h); err != nil {
		return h, err
	}
	if h.Version != fileVersion {
		return h, fmt.Errorf("the weights file has format version %d, and this program reads version %d", h.Version, fileVersion)
	}
	if _, err := board.SizeOf(int(h.Rules.Size)); err != nil || h.Rules.Variant > board.Anti || h.Shape != ourShape() {
		return h, errors.New("the weights file is corrupt: its header describes no known net")
	}
	return h, nil
}
