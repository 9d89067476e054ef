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
	fileVersion = 2
)

// The net of format version 1 had half the lanes, and no move patterns.
const (
	NarrowLanes = 32
	NarrowRows  = discRows + 2*mobilityRows
)

// shapes has each format version's shape.
var shapes = map[uint16]shape{
	1:           {NarrowLanes, rowScale, sumScale, weightScale, NarrowRows},
	fileVersion: {Lanes, rowScale, sumScale, weightScale, Rows},
}

func (n *Net) rowBytes() []byte { return unsafe.Slice(&n.rows.Items[0][0], Rows*Lanes) }

// Write writes the net as a weights file.
func (n *Net) Write(w io.Writer) error {
	defer runtime.KeepAlive(n)
	sum, h := crc32.NewIEEE(), header{[8]byte([]byte(magic)), fileVersion, n.rules, shapes[fileVersion], n.noise}
	for _, part := range []any{h, n.heads, n.rowBytes()} {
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
	readBody := n.readBody
	if h.Version == 1 {
		readBody = n.readNarrowBody
	}
	if err := readBody(summed); err != nil {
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

func (n *Net) readBody(r io.Reader) error {
	if err := binary.Read(r, binary.LittleEndian, n.heads); err != nil {
		return err
	}
	_, err := io.ReadFull(r, n.rowBytes())
	return err
}

// readNarrowBody reads a net of version 1 into the first lanes and rows. The
// others are zero, so every board keeps its value.
func (n *Net) readNarrowBody(r io.Reader) error {
	heads := make([]struct {
		Bias, Weight [NarrowLanes]int16
		Offset       int32
	}, len(n.heads))
	if err := binary.Read(r, binary.LittleEndian, heads); err != nil {
		return err
	}
	const zeroOfMovePatterns = movePatterns * Turns * zeroInSum / RowsRead
	for i, from := range heads {
		h := &n.heads[i]
		h.Offset = from.Offset
		for lane := range NarrowLanes {
			h.Bias[place(lane)], h.Weight[place(lane)] = from.Bias[lane]-zeroOfMovePatterns, from.Weight[lane]
			h.Bias[place(NarrowLanes+lane)] = -zeroInSum
		}
	}
	packed := n.rowBytes()[:NarrowRows*NarrowLanes]
	if _, err := io.ReadFull(r, packed); err != nil {
		return err
	}
	zero := [Lanes]uint8(bytes.Repeat([]byte{rowZero}, Lanes))
	for i := Rows - 1; i >= 0; i-- { // backwards, since the rows spread out where they lie
		row := zero
		if i < NarrowRows {
			copy(row[:NarrowLanes], packed[i*NarrowLanes:])
		}
		n.rows.Items[i] = row
	}
	return nil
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
	want, known := shapes[h.Version]
	if !known {
		return h, fmt.Errorf("the weights file has format version %d, and this program reads 1 to %d", h.Version, fileVersion)
	}
	if _, err := board.SizeOf(int(h.Rules.Size)); err != nil || h.Rules.Variant > board.Anti || h.Shape != want {
		return h, errors.New("the weights file is corrupt: its header describes no known net")
	}
	return h, nil
}
