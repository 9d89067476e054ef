package main

import (
	"runtime/debug"
	"strings"
)

// release is set by the linker in "make build" and "make dist".
var release string

// version returns the release, or else what the Go tool knew of the source.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
