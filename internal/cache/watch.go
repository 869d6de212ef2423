package cache

import (
	"regexp"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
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
	sawLast    bool
	loneEngine string
	// control and blind are set once trying is over. blind says why reads cannot be seen, or is "".
	control report.Control
	blind   string
}

// Begin starts the planted control, unless it has started. Watch does that too.
func (c *Cache) Begin() {
	c.begin.Do(func() {
		c.sawLast = c.record.Seeing == c.outside
		if game := c.plan.Project; game != nil && !startsPrograms(game) {
			c.loneEngine = c.plain.Engine.Path
		}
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
	return c.newLog(c.ignored)
}

func (c *Cache) newLog(ignored []string) *reads.Log {
	log := reads.NewLog(ignored...)
	log.LoneEngine = c.loneEngine
	return log
}

var startsProgram = regexp.MustCompile(`OS\.(?:execute|create_process|create_instance|shell_|get_system_dir|move_to_trash|alert)`)

// startsPrograms passes over addons, which mostly do that only in the editor. A wrong no costs time, and never a result.
func startsPrograms(game *project.Project) bool {
	for name, script := range game.Scripts {
		if !strings.HasPrefix(name, "addons/") && startsProgram.MatchString(script.Source) {
			return true
		}
	}
	return false
}

// Control waits for the planted control, and says why reads cannot be seen. It has none if no work was watched.
func (c *Cache) Control() (ended []report.Control, blind string) {
	if c.trying.Wait(); c.before == nil {
		return nil, ""
	}
	return []report.Control{c.control}, c.blind
}
