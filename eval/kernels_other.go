//go:build !amd64

package eval

// Only plain kernels are ever chosen here; these let the dispatch compile.

func selectAVX2(*[RowsRead]uint32, *shuffles, *view)   { panic("unreachable") }
func selectAVX512(*[RowsRead]uint32, *shuffles, *view) { panic("unreachable") }

func forwardAVX2(*[Lanes]uint8, *shuffles, *view, *head) int32   { panic("unreachable") }
func forwardAVX512(*[Lanes]uint8, *shuffles, *view, *head) int32 { panic("unreachable") }
