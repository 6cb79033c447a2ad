package main

import (
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// stopCollecting is for work that makes no garbage: collections would only scan its stacks.
func stopCollecting() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
	}
}

func newSleepers(settings cell, size int) workload {
	sleep := settings.duration("sleep")
	lateness := make([]time.Duration, size)
	stopCollecting()
	return workload{
		onlyWaits: true,
		run: func() uint64 {
			var sum atomic.Uint64
			var group sync.WaitGroup
			group.Add(size)
			sleeper := func(index int) {
				due := now() + sleep
				time.Sleep(sleep)
				lateness[index] = now() - due
				sum.Add(uint64(index))
				group.Done()
			}
			for index := range size {
				go sleeper(index)
			}
			group.Wait()
			return sum.Load()
		},
		finish: func(float64) []metric { return percentiles("lateness", lateness) },
	}
}

// park gives how many goroutines passed the latch with all arrived, and the memory they then held.
func park(size int64, sleep time.Duration) (uint64, footprint) {
	var arrived atomic.Int64
	var passed atomic.Uint64
	var peak footprint
	var latch, group sync.WaitGroup
	latch.Add(1)
	group.Add(int(size))
	activity := func() {
		time.Sleep(sleep)
		if arrived.Add(1) == size {
			peak = measureFootprint()
			latch.Done()
		}
		latch.Wait()
		if arrived.Load() == size {
			passed.Add(1)
		}
		group.Done()
	}
	for range size {
		go activity()
	}
	group.Wait()
	return passed.Load(), peak
}

func newParked(settings cell, size int) workload {
	sleep := settings.duration("sleep")
	settings.choice("stack", "own", "compact") // a goroutine's stack stands against both kinds
	stopCollecting()
	var before, peak footprint
	return workload{
		onlyWaits: true,
		// Only once: stacks that are kept from a warm-up must count too.
		reset: sync.OnceFunc(func() { before = measureFootprint() }),
		run: func() (passed uint64) {
			passed, peak = park(int64(size), sleep)
			return passed
		},
		finish: func(seconds float64) []metric {
			return []metric{
				{"beyond_sleep_seconds", seconds - sleep.Seconds()},
				{"bytes_each", (peak.held - before.held) / float64(size)},
				{"address_bytes_each", (peak.address - before.address) / float64(size)},
			}
		},
	}
}
