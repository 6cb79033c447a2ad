// The go peer. peers.h describes its command line.
package main

import (
	"fmt"
	"os"
	"runtime"
)

// A workload is one cell's work. Only run is timed.
type workload struct {
	reset     func()                   // restores what a repetition used up; may be nil
	run       func() uint64            // gives the answer
	finish    func(s float64) []metric // checks the last repetition, which took s seconds
	onlyWaits bool                     // one repetition, and no warm-up unless the user asks
}

var workloads = map[string]func(settings cell, size int) workload{
	"parked":        newParked,
	"sleepers":      newSleepers,
	"yield":         newYield,
	"pingpong":      newPingPong,
	"spawn":         newSpawn,
	"queue-basic":   func(c cell, size int) workload { return newFlow(c, size, 1, 1) },
	"queue-fast":    func(c cell, size int) workload { return newFlow(c, size, 1, c.count("consumers")) },
	"queue-ordered": func(c cell, size int) workload { return newFlow(c, size, c.count("producers"), 1) },
}

func main() {
	if len(os.Args) < 2 {
		exit(exitUsage, "usage: go WORKLOAD threads=N size=N NAME=VALUE...")
	}
	if os.Args[1] == "--version" {
		fmt.Println(runtime.Version())
		return
	}
	newWorkload, found := workloads[os.Args[1]]
	if !found {
		exit(exitUnsupported, "there is no workload %s", os.Args[1])
	}
	settings := parseCell(os.Args[2:])
	runtime.GOMAXPROCS(settings.count("threads"))
	warmup := ownChoice
	if settings.has("warmup") {
		warmup = settings.integer("warmup", 0)
	}
	work := newWorkload(settings, settings.count("size"))
	settings.refuseRest()

	result := measure(work, warmup)
	fmt.Printf("heist: seconds=%g cpu_seconds=%g", result.seconds, result.cpuSeconds)
	for _, figure := range work.finish(result.lastSeconds) {
		fmt.Printf(" %s=%g", figure.name, figure.value)
	}
	fmt.Printf(" answer=%d\n", result.answer)
}
