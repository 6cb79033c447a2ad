package main

import (
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	ownChoice = -1 // of warm-up
	batchTime = 10 * time.Millisecond
	longTime  = time.Second / 2 // work this long gains nothing from a warm-up
)

// A measurement is the mean of a batch of repetitions, and the outcome of its last.
type measurement struct {
	seconds, cpuSeconds, lastSeconds float64
	answer                           uint64
}

var epoch = time.Now()

// now reads only the monotonic clock, where time.Now reads two.
func now() time.Duration {
	return time.Since(epoch)
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		exit(exitFailed, "reading the CPU time: %v", err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// startThreads keeps every P busy at once, since Go starts its threads only on demand.
func startThreads() {
	var running atomic.Int64
	var group sync.WaitGroup
	threads := int64(runtime.GOMAXPROCS(0))
	for range threads {
		group.Go(func() {
			for running.Add(1); running.Load() < threads; {
			}
		})
	}
	group.Wait()
}

// repeat runs the work once, and then on until atLeast has passed.
func repeat(work workload, atLeast time.Duration) measurement {
	var wall, cpu, last time.Duration
	var count float64
	var answer uint64
	for deadline := now() + atLeast; count == 0 || now() < deadline; count++ {
		if work.reset != nil {
			work.reset()
		}
		cpuStart, start := cpuTime(), now()
		answer = work.run()
		last = now() - start
		cpu += cpuTime() - cpuStart
		wall += last
	}
	return measurement{wall.Seconds() / count, cpu.Seconds() / count, last.Seconds(), answer}
}

func measure(work workload, warmup int) measurement {
	startThreads()
	for range warmup {
		repeat(work, 0)
	}
	if work.onlyWaits {
		return repeat(work, 0)
	}
	first := repeat(work, batchTime)
	if warmup != ownChoice || first.seconds >= longTime.Seconds() {
		return first
	}
	return repeat(work, batchTime)
}
