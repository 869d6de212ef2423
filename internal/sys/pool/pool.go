// Package pool shares the machine's cores among processes.
package pool

import (
	"context"
	"math"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"
)

// sleepersPerCore bounds memory: a sleeping engine still takes over 100 MB.
const sleepersPerCore = 4

// Demand is what a process needs. The zero value is one whole core.
type Demand struct {
	// Alone keeps everything else from running.
	Alone bool
	// A process that mostly sleeps holds a core for Burst, and from then on only Share of one.
	Burst time.Duration
	Share float64
}

// Pool hands out cores. It never starts work for which no core is free.
type Pool struct {
	cores, limit int

	mu      sync.Mutex
	changed *sync.Cond
	held    map[*float64]bool
	alone   bool
}

// New makes a pool of cores. A positive jobs caps the number of processes.
func New(cores, jobs int) *Pool {
	p := &Pool{cores: cores, limit: cores * sleepersPerCore, held: map[*float64]bool{}}
	if jobs > 0 {
		p.cores, p.limit = min(cores, jobs), jobs
	}
	p.changed = sync.NewCond(&p.mu)
	return p
}

// Cores is how many busy processes may run at once.
func (p *Pool) Cores() int { return p.cores }

// Acquire waits for room. It fails only when the context has ended.
func (p *Pool) Acquire(ctx context.Context, demand Demand) (release func(), err error) {
	defer context.AfterFunc(ctx, func() { p.update(func() {}) })()
	p.mu.Lock()
	defer p.mu.Unlock()
	for ctx.Err() == nil && !p.hasRoom(demand) {
		p.changed.Wait()
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	load := new(1.0)
	p.held[load], p.alone = true, demand.Alone
	stop := func() bool { return false }
	if demand.Burst > 0 {
		stop = time.AfterFunc(demand.Burst, func() { p.update(func() { *load = demand.Share }) }).Stop
	}
	return func() {
		stop()
		p.update(func() {
			delete(p.held, load)
			p.alone = false
		})
	}, nil
}

// Each starts the pieces of work in order, each as soon as there is room for it, and waits for them.
// It starts no more once the context has ended, and returns how many it did. With no demand, each takes one core.
func (p *Pool) Each(ctx context.Context, count int, demand func(i int) Demand, work func(i int)) (started int) {
	var running sync.WaitGroup
	defer running.Wait()
	for i := range count {
		var needs Demand
		if demand != nil {
			needs = demand(i)
		}
		release, err := p.Acquire(ctx, needs)
		if err != nil {
			return i
		}
		running.Go(func() {
			defer release()
			work(i)
		})
	}
	return count
}

// Do runs work on one whole core, or not at all if the context ends first.
func (p *Pool) Do(ctx context.Context, work func()) {
	p.Each(ctx, 1, nil, func(int) { work() })
}

func (p *Pool) hasRoom(demand Demand) bool {
	if len(p.held) == 0 {
		return true
	}
	load := 0.0
	for share := range p.held {
		load += *share
	}
	return !p.alone && !demand.Alone && len(p.held) < p.limit && int(math.Round(load)) < p.cores
}

func (p *Pool) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	p.changed.Broadcast()
}

// MachineCores counts the cores that this process may keep busy. The Go runtime reads a
// container's limit too, but rounds it up and never goes below two.
func MachineCores() int {
	limit, _ := os.ReadFile("/sys/fs/cgroup/cpu.max")
	return withinQuota(runtime.GOMAXPROCS(0), string(limit))
}

func withinQuota(cores int, cpuMax string) int {
	quotaText, periodText, _ := strings.Cut(strings.TrimSpace(cpuMax), " ")
	quota, _ := strconv.Atoi(quotaText)
	period, _ := strconv.Atoi(periodText)
	if quota <= 0 || period <= 0 {
		return cores
	}
	return max(1, min(cores, quota/period))
}
