package view

import "time"

// Cost is the time that some work took: by the clock, and on all CPUs together.
type Cost struct{ Wall, CPU time.Duration }

// Stopwatch starts timing the process, and returns the function that reads it.
func Stopwatch() func() Cost {
	wall, cpu := time.Now(), cpuTime()
	return func() Cost { return Cost{time.Since(wall), cpuTime() - cpu} }
}
