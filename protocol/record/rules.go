package record

import (
	"fmt"
	"strconv"
	"strings"

	"outflank/engine/board"
)

// parseSize reads the length of a board's side, which may be left out.
func parseSize(text string, usual board.Size) (board.Size, error) {
	if text == "" {
		return usual, nil
	}
	side, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		return 0, fmt.Errorf("board size %s is not supported", quote(text))
	}
	return board.SizeOf(side)
}

// namedVariant finds the variant in the free text that PGN and SGF have for it.
func namedVariant(name string, usual board.Variant) board.Variant {
	switch name = strings.ToLower(name); {
	case strings.Contains(name, "anti"):
		return board.Anti
	case name == board.Standard.String():
		return board.Standard
	}
	return usual
}
