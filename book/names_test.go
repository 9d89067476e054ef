package book

import (
	"testing"

	"outflank/engine/board"
)

func TestEveryOpeningIsLegalAndFoundInAnyOrientation(t *testing.T) {
	for _, o := range openings {
		for y := range board.Symmetries {
			if got := Name(played(t, o.moves).Position().Transform(y)); got != o.name {
				t.Errorf("%s under symmetry %d is called %q", o.name, y, got)
			}
		}
	}
}

func TestGameName(t *testing.T) {
	for moves, want := range map[string]string{
		"": "", "f5": "", "c4c3": "Diagonal", "c4e3f6e6f5": "Tiger", "f5d6c4d3c3": "Tiger", "f5d6c3d3c4b5b4": "Tiger",
	} {
		if got := GameName(played(t, moves)); got != want {
			t.Errorf("%s is called %q, want %q", moves, got, want)
		}
	}
	if got := Name(played(t, "f5d6").Position().WithVariant(board.Anti)); got != "" {
		t.Errorf("an anti-reversi opening is called %q", got)
	}
}
