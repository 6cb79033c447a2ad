package main

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
	"time"
)

const (
	maxSamples = 4096
	apart      = 16 // words, so that no two consumers share a cache line
)

// A flow passes items 1..size through a channel. For each item it does what support/flow.c does.
type flow struct {
	size, block   uint64 // each producer puts block consecutive items
	sampleShift   int
	gap           time.Duration
	workSteps     uint64
	queue         chan uint64
	producing     atomic.Int64
	backlogs      []int // the largest that each producer saw
	receipts      []receipt
	sent, arrived []time.Duration
}

// A receipt is what one consumer took.
type receipt struct {
	bits, latest []uint64 // a bit for each item; the last item from each producer
	count        uint64
}

func newFlow(settings cell, size, producers, consumers int) workload {
	if size > math.MaxUint32 {
		exit(exitUnsupported, "size can be at most %d", math.MaxUint32)
	}
	capacity := settings.count("capacity")
	f := &flow{
		size:      uint64(size),
		block:     uint64((size + producers - 1) / producers),
		gap:       settings.duration("gap"),
		workSteps: burnStepsFor(settings.duration("work")),
		backlogs:  make([]int, producers),
		receipts:  make([]receipt, consumers),
	}
	for size>>f.sampleShift > maxSamples {
		f.sampleShift++
	}
	f.sent = make([]time.Duration, size>>f.sampleShift)
	f.arrived = slices.Clone(f.sent)
	for i := range f.receipts {
		f.receipts[i].bits = make([]uint64, size/64+1, size/64+1+apart)
		f.receipts[i].latest = make([]uint64, producers, producers+apart)
	}
	takePart := func(index int) uint64 {
		if index >= producers {
			return f.consume(&f.receipts[index-producers])
		}
		f.produce(index)
		return 0
	}
	return workload{
		reset:  func() { f.reset(capacity) },
		run:    func() uint64 { return together(producers+consumers, takePart) },
		finish: f.finish,
	}
}

func (f *flow) reset(capacity int) {
	f.queue = make(chan uint64, capacity)
	f.producing.Store(int64(len(f.backlogs)))
	for _, taken := range f.receipts {
		clear(taken.bits)
		clear(taken.latest)
	}
}

func (f *flow) produce(producer int) {
	queue, unsampled, backlog := f.queue, uint64(1)<<f.sampleShift-1, 0
	before := uint64(producer) * f.block
	for item, last := before+1, min(before+f.block, f.size); item <= last; item++ {
		if item&unsampled != 0 {
			queue <- item
		} else {
			f.sent[item>>f.sampleShift-1] = now()
			queue <- item
			backlog = max(backlog, len(queue))
		}
		if f.gap > 0 && item < last {
			time.Sleep(f.gap)
		}
	}
	f.backlogs[producer] = backlog
	if f.producing.Add(-1) == 0 {
		close(queue)
	}
}

func (f *flow) consume(taken *receipt) (sum uint64) {
	unsampled, count := uint64(1)<<f.sampleShift-1, uint64(0)
	for item := range f.queue {
		if item&unsampled == 0 {
			f.arrived[item>>f.sampleShift-1] = now()
		}
		count++
		sum += item
		taken.bits[item/64] |= 1 << (item % 64)
		previous := &taken.latest[uint32(item-1)/uint32(f.block)]
		if item <= *previous {
			exit(exitWrong, "item %d came after item %d", item, *previous)
		}
		*previous = item
		if f.workSteps > 0 {
			burn(f.workSteps)
		}
	}
	taken.count = count
	return sum
}

// If size items came and they were size different ones, each came exactly once.
func (f *flow) checkExactlyOnce() {
	var received, different uint64
	all := make([]uint64, f.size/64+1)
	for _, taken := range f.receipts {
		received += taken.count
		for i, word := range taken.bits {
			different += uint64(bits.OnesCount64(word &^ all[i]))
			all[i] |= word
		}
	}
	if received != f.size || different != f.size {
		exit(exitWrong, "items lost: %d; items repeated: %d", f.size-different, received-different)
	}
}

func (f *flow) finish(seconds float64) []metric {
	f.checkExactlyOnce()
	latency := slices.Clone(f.arrived)
	for i, sent := range f.sent {
		latency[i] -= sent
	}
	return append(percentiles("latency", latency),
		metric{"items_per_second", float64(f.size) / seconds},
		metric{"backlog_max", float64(slices.Max(f.backlogs))})
}
