package main

import (
	"math"
	"time"
)

// burn computes for a fixed number of steps. A wait for the clock would also pass while the
// goroutine has no processor.
//
//go:noinline
func burn(steps uint64) uint64 {
	x := steps | 1
	for range steps {
		x = (x ^ x>>31) * 0x9E3779B97F4A7C15
	}
	return x
}

func burnStepsFor(work time.Duration) uint64 {
	const trials, trialSteps = 50, 20000
	fastest := time.Duration(math.MaxInt64) // the trial that nothing interrupted
	for range trials {
		start := now()
		burn(trialSteps)
		fastest = min(fastest, max(now()-start, 1))
	}
	return uint64(float64(work) * trialSteps / float64(fastest))
}
