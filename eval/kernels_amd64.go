package eval

import "outflank/engine/board"

//go:noescape
func rowIndexesAVX2(out *[Features]uint32, shuffles *shuffles, b *board.Board)

//go:noescape
func rowIndexesAVX512(out *[Features]uint32, shuffles *shuffles, b *board.Board)

//go:noescape
func forwardAVX2(rows *[Lanes]uint8, shuffles *shuffles, b *board.Board, head *head, ownRow, oppRow int) int32

//go:noescape
func forwardAVX512(rows *[Lanes]uint8, shuffles *shuffles, b *board.Board, head *head, ownRow, oppRow int) int32
