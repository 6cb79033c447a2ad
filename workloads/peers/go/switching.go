package main

import (
	"runtime"
	"sync"
)

const (
	spawnWave         = 1000
	yieldersPerWorker = 100
)

// together runs count goroutines, holds them until all are there, and adds up what they give.
func together(count int, work func(index int) uint64) (sum uint64) {
	results := make([]uint64, count)
	var gate, group sync.WaitGroup
	gate.Add(count)
	for index := range count {
		group.Go(func() {
			gate.Done()
			gate.Wait()
			results[index] = work(index)
		})
	}
	group.Wait()
	for _, result := range results {
		sum += result
	}
	return sum
}

func newSpawn(_ cell, size int) workload {
	// The closures are made once, so that a go statement allocates nothing.
	var group sync.WaitGroup
	var results [spawnWave]uint64
	var activities [spawnWave]func()
	for index := range activities {
		activities[index] = func() {
			results[index] = 1
			group.Done()
		}
	}
	run := func() (joined uint64) {
		for left := size; left > 0; left -= spawnWave {
			wave := activities[:min(left, spawnWave)]
			group.Add(len(wave))
			for _, activity := range wave {
				go activity()
			}
			group.Wait()
			for index := range wave {
				joined += results[index]
				results[index] = 0
			}
		}
		return joined
	}
	return workload{run: run, finish: secondsEach(size)}
}

func newYield(_ cell, size int) workload {
	count := yieldersPerWorker * runtime.GOMAXPROCS(0)
	yieldShare := func(index int) (done uint64) {
		for range (size + count - 1 - index) / count {
			runtime.Gosched()
			done++
		}
		return done
	}
	run := func() uint64 { return together(count, yieldShare) }
	return workload{run: run, finish: secondsEach(size)}
}

func newPingPong(_ cell, size int) workload {
	run := func() uint64 {
		out, back := make(chan int, 1), make(chan int, 1)
		return together(2, func(index int) (returned uint64) {
			if index == 1 {
				for ball := range out {
					back <- ball
				}
				return 0
			}
			for ball := range size {
				out <- ball
				if <-back == ball {
					returned++
				}
			}
			close(out)
			return returned
		})
	}
	return workload{run: run, finish: secondsEach(size)}
}
