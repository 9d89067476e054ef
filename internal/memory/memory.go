// Package memory gets large zeroed arrays straight from the operating system.
// They cost nothing until touched, do not make the garbage collector put off
// its work, and on Linux lie in huge pages, which halves the cost of a random read.
package memory

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

const hugePage = 2 << 20

// Array is freed by Free, or once it is unreachable. Items does not keep it reachable.
type Array[T any] struct {
	Items []T
	free  func()
}

// NewArray returns n zero items of a type that holds no pointers.
func NewArray[T any](n int) (*Array[T], error) {
	size := n * int(unsafe.Sizeof(*new(T)))
	mapping, err := reserve(size + 2*hugePage)
	if err != nil {
		return nil, fmt.Errorf("allocating %d MB: %w", size>>20, err)
	}
	aligned := mapping[-uintptr(unsafe.Pointer(&mapping[0]))%hugePage:]
	preferHugePages(aligned)
	a := &Array[T]{unsafe.Slice((*T)(unsafe.Pointer(&aligned[0])), n), sync.OnceFunc(func() { release(mapping) })}
	runtime.AddCleanup(a, func(free func()) { free() }, a.free)
	return a, nil
}

// Free gives the memory back at once. A nil Array is left alone.
func (a *Array[T]) Free() {
	if a != nil {
		a.Items = nil
		a.free()
	}
}
