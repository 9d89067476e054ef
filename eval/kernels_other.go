//go:build !amd64

package eval

import "outflank/engine/board"

// Only plain kernels are ever chosen here; these let the dispatch compile.

func rowIndexesAVX2(*[Features]uint32, *shuffles, *board.Board)   { panic("unreachable") }
func rowIndexesAVX512(*[Features]uint32, *shuffles, *board.Board) { panic("unreachable") }

func forwardAVX2(*[Lanes]uint8, *shuffles, *board.Board, *head, int, int) int32 { panic("unreachable") }
func forwardAVX512(*[Lanes]uint8, *shuffles, *board.Board, *head, int, int) int32 {
	panic("unreachable")
}
