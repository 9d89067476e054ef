package eval

//go:noescape
func selectAVX2(out *[RowsRead]uint32, shuffles *shuffles, v *view)

//go:noescape
func selectAVX512(out *[RowsRead]uint32, shuffles *shuffles, v *view)

//go:noescape
func forwardAVX2(rows *[Lanes]uint8, shuffles *shuffles, v *view, head *head) int32

//go:noescape
func forwardAVX512(rows *[Lanes]uint8, shuffles *shuffles, v *view, head *head) int32
