package train

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"

	"outflank/engine/board"
	"outflank/eval"
	"outflank/internal/atomicfile"
)

// checkpoint opens a checkpoint file. The model's arrays and a CRC-32 follow it.
type checkpoint struct {
	Magic   [8]byte
	Version uint16
	Rules   board.Rules
	// Recipe identifies the settings of the run.
	Recipe uint32
	// Games and LabelBytes say how far it has got. Fitted counts the samples that it has learnt from.
	Games, LabelBytes, Fitted int64
	Seed                      uint64
	Noise                     eval.Noise
}

const (
	checkpointMagic   = "OUTFLNKC"
	checkpointVersion = 2
)

var errNoCheckpoint = errors.New("not an Outflank checkpoint")

// arrays lists the numbers that a format version holds, in slices that
// encoding/binary handles fast.
func (m *model) arrays(version uint16) []any {
	lanes, rows := eval.Lanes, eval.Rows
	if version == 1 {
		lanes, rows = eval.NarrowLanes, eval.NarrowRows
	}
	var parts []any
	for i := range m.Heads {
		h := &m.Heads[i]
		parts = append(parts, h.Bias[:lanes], h.Weight[:lanes], &h.Offset)
	}
	parts = append(parts, m.energy[:rows])
	for i := range rows {
		parts = append(parts, m.Rows[i][:lanes])
	}
	return parts
}

func saveCheckpoint(path string, c checkpoint, m *model) error {
	defer runtime.KeepAlive(m) // its rows are freed with it
	c.Magic, c.Version, c.Rules, c.Noise = [8]byte([]byte(checkpointMagic)), checkpointVersion, m.Rules, m.Noise
	data := make([]byte, 0, (eval.Lanes+2)*4*eval.Rows)
	for _, part := range append([]any{c}, m.arrays(checkpointVersion)...) {
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, part); err != nil {
			return err
		}
	}
	data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
	return atomicfile.Write(path, func(w io.Writer) { _, _ = w.Write(data) })
}

func loadCheckpoint(path string, rules board.Rules) (checkpoint, *model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return checkpoint{}, nil, err
	}
	c, m, err := decodeCheckpoint(data, rules)
	if err != nil {
		return c, nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, m, nil
}

func decodeCheckpoint(data []byte, rules board.Rules) (c checkpoint, m *model, err error) {
	if !bytes.HasPrefix(data, []byte(checkpointMagic)) {
		return c, nil, errNoCheckpoint
	}
	body, sum := data[:len(data)-crc32.Size], data[len(data)-crc32.Size:]
	used, err := binary.Decode(body, binary.LittleEndian, &c)
	switch {
	case err == nil && (c.Version < 1 || c.Version > checkpointVersion):
		return c, nil, fmt.Errorf("the checkpoint has format version %d, and this program reads 1 to %d",
			c.Version, checkpointVersion)
	case err != nil || crc32.ChecksumIEEE(body) != binary.LittleEndian.Uint32(sum) || c.Rules.Variant > board.Anti:
		return c, nil, errors.New("the checkpoint is cut off or corrupt")
	case c.Rules != rules:
		return c, nil, fmt.Errorf("the checkpoint is for %s, not for %s", c.Rules, rules)
	}
	if m, err = emptyModel(rules); err != nil {
		return c, nil, err
	}
	m.Noise = c.Noise
	for _, part := range m.arrays(c.Version) {
		body = body[used:]
		if used, err = binary.Decode(body, binary.LittleEndian, part); err != nil {
			return c, nil, err
		}
	}
	return c, m, nil
}
