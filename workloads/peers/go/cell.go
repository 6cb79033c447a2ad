package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The exit codes of peers.h.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitUnsupported = 3
	exitWrong       = 4
)

func exit(code int, format string, arguments ...any) {
	fmt.Fprintln(os.Stderr, "go:", fmt.Sprintf(format, arguments...))
	os.Exit(code)
}

// A cell holds the settings of the command line that nobody has taken yet.
type cell map[string]string

func parseCell(words []string) cell {
	settings := cell{}
	for _, word := range words {
		name, value, isPair := strings.Cut(word, "=")
		if !isPair || settings.has(name) {
			exit(exitUsage, "%s is not NAME=VALUE, or repeats a name", word)
		}
		if word != "threshold=0" {
			settings[name] = value
		}
	}
	return settings
}

func (c cell) has(name string) bool {
	_, found := c[name]
	return found
}

func (c cell) take(name string) string {
	if !c.has(name) {
		exit(exitUsage, "%s is missing", name)
	}
	defer delete(c, name)
	return c[name]
}

func (c cell) integer(name string, least int) int {
	value, err := strconv.Atoi(c.take(name))
	if err != nil || value < least {
		exit(exitUsage, "%s must be a whole number from %d to %d", name, least, math.MaxInt)
	}
	return value
}

func (c cell) count(name string) int {
	return c.integer(name, 1)
}

func (c cell) duration(name string) time.Duration {
	return time.Duration(c.integer(name, 0))
}

func (c cell) choice(name string, choices ...string) string {
	value := c.take(name)
	if !slices.Contains(choices, value) {
		exit(exitUsage, "%s must be one of %s", name, strings.Join(choices, ", "))
	}
	return value
}

func (c cell) refuseRest() {
	for name := range c {
		exit(exitUsage, "this workload has no setting %s", name)
	}
}
