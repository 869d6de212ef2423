package cache

import (
	"sync"

	"gdgate/internal/report"
	"gdgate/internal/sys/reads"
)

// watcher is what a run needs once some work has to be done after all.
type watcher struct {
	begin sync.Once
	// before is nil until then.
	before *survey
	trying sync.WaitGroup
	// sawLast means that reads were seen in the last run like this one, so no work waits for the control.
	sawLast bool
	// control and blind are set once trying is over. blind says why reads cannot be seen, or is "".
	control report.Control
	blind   string
}

// Begin starts the planted control, unless it has started. Watch does that too.
func (c *Cache) Begin() {
	c.begin.Do(func() {
		c.sawLast = c.record.Seeing == c.outside
		c.trying.Go(func() {
			control, blind := c.try()
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.control, c.blind, c.record.Seeing = control, blind, c.outside; blind != "" {
				c.record.Seeing = circumstances{}
			}
		})
		c.before = surveyOf(c.plan)
	})
}

// Watch returns a new log, or nil if reads cannot be seen. A process is then left alone, since watching may be what breaks it.
func (c *Cache) Watch() *reads.Log {
	if c.Begin(); !c.sawLast {
		if c.trying.Wait(); c.blind != "" {
			return nil
		}
	}
	return reads.NewLog(c.ignored...)
}

// Control waits for the planted control, and says why reads cannot be seen. It has none if no work was watched.
func (c *Cache) Control() (ended []report.Control, blind string) {
	if c.trying.Wait(); c.before == nil {
		return nil, ""
	}
	return []report.Control{c.control}, c.blind
}
