package main

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

type metric struct {
	name  string
	value float64
}

// percentiles sorts times, and gives their median and 99th percentile by nearest rank.
func percentiles(name string, times []time.Duration) []metric {
	slices.Sort(times)
	at := func(percent int) float64 { return times[(len(times)*percent+99)/100-1].Seconds() }
	return []metric{{name + "_p50_seconds", at(50)}, {name + "_p99_seconds", at(99)}}
}

func secondsEach(size int) func(float64) []metric {
	return func(seconds float64) []metric {
		return []metric{{"seconds_each", seconds / float64(size)}}
	}
}

// A footprint is the process's memory in bytes: resident with its page tables, and mapped.
type footprint struct {
	held, address float64
}

func measureFootprint() (total footprint) {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		exit(exitFailed, "%v", err)
	}
	words := strings.Fields(string(status))
	for i, name := range words[:len(words)-1] {
		kibibytes, _ := strconv.ParseFloat(words[i+1], 64)
		switch name {
		case "VmRSS:", "VmPTE:":
			total.held += kibibytes * 1024
		case "VmSize:":
			total.address += kibibytes * 1024
		}
	}
	return total
}
