// Package cache keeps what processes came to, with the state of every file that they used, and
// hands it back for as long as none of that has changed.
package cache

import (
	"bytes"
	"context"
	"encoding/gob"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/tree"
)

// Cache is the record of one project during one run. It is an executor's Memory.
type Cache struct {
	ctx  context.Context // for the control, which starts when work first has to be watched
	plan *plan.Plan
	// plain is the executor without a memory.
	plain   executor.Executor
	path    string
	places  places
	ignored []string
	// Reuses is false for a run that only adds to the record.
	Reuses bool
	// LastEarned is when the newest of the recalled suites ran.
	LastEarned time.Time

	// mu guards all below, and the hasher.
	mu      sync.Mutex
	hasher  *tree.Hasher
	record  record
	outside circumstances
	// variables sums up the environment at each breadth.
	variables [everything + 1]tree.Sum
	// now is the files as they stood when work was recalled.
	now     *view
	pending []pending
	watcher
}

// Open reads the record at path. One that is missing, damaged or of another format is empty.
// The project must be imported, and the hasher is the cache's own from the first Recall until Save.
func Open(ctx context.Context, p *plan.Plan, plain executor.Executor, hasher *tree.Hasher, path string, ignored ...string) *Cache {
	c := &Cache{ctx: ctx, plan: p, plain: plain, path: path, places: placesOf(p, ignored), ignored: ignored, hasher: hasher, record: load(path)}
	c.now = c.newView()
	c.variables = c.sumsOfVariables()
	c.outside = c.circumstances()
	return c
}

// circumstances is what every result depends on, besides its own settings and files.
type circumstances struct {
	Gdgate, Engine, Environment tree.Sum
}

func (c *Cache) circumstances() circumstances {
	self, _ := os.Executable()
	return circumstances{
		Gdgate:      tree.SumOf(c.now.contentOf(self)),
		Engine:      tree.SumOf(c.plain.Engine.Version + c.now.contentOf(c.plain.Engine.Path)),
		Environment: c.variables[steeringOnly],
	}
}

// Standing is how the kept result of some work stands now.
type Standing struct {
	executor.Recalled
	// Why says why none was found. Unfit means that the last run failed, or could not be kept.
	Why   string
	Unfit bool
	entry entry
}

func (s Standing) decode(into any) bool {
	return gob.NewDecoder(bytes.NewReader(s.entry.Value)).Decode(into) == nil
}

// Look compares the record of some work with how things stand.
func (c *Cache) Look(work executor.Work) Standing {
	c.mu.Lock()
	defer c.mu.Unlock()
	kept, found := c.record.Entries[work.Name]
	switch {
	case !found:
		return Standing{Why: "it has no record yet"}
	case kept.Unfit != "":
		return Standing{Why: kept.Unfit, Unfit: true}
	case kept.Gdgate != c.outside.Gdgate:
		return Standing{Why: "gdgate changed"}
	case kept.Engine != c.outside.Engine:
		return Standing{Why: "the engine changed"}
	case kept.Environment != c.variables[min(kept.Variables, everything)]:
		return Standing{Why: "an environment variable changed"}
	case kept.Settings != c.settingsOf(work, kept.Assumed):
		return Standing{Why: "its settings changed"}
	case kept.Names != c.now.names().in([]byte(work.Settings)):
		return Standing{Why: "a class, uid or variable that its settings name changed"}
	}
	standing := Standing{Recalled: executor.Recalled{Found: true}, entry: kept}
	for _, at := range kept.indexes() {
		if in := c.record.Inputs[at]; !c.now.agrees(at, in, kept.Root) {
			standing.Changed = append(standing.Changed, c.places.path(in.Name))
		}
	}
	return standing
}

// settingsOf adds, for work whose reads were only assumed, the files around a staged copy.
func (c *Cache) settingsOf(work executor.Work, assumed bool) tree.Sum {
	if assumed {
		work.Settings += c.plan.Workspace.Surroundings
	}
	return tree.SumOf(c.places.portable(work.Settings))
}

// Recall is Look, with the value.
func (c *Cache) Recall(work executor.Work, into any) executor.Recalled {
	if !c.Reuses {
		return executor.Recalled{}
	}
	standing := c.Look(work)
	if !standing.Found || standing.entry.Timely != "" || !standing.decode(into) {
		return executor.Recalled{}
	}
	return standing.Recalled
}

// Uses reports whether work that was found depends on any of these absolute paths.
func (c *Cache) Uses(standing Standing, paths map[string]bool) bool {
	return slices.ContainsFunc(standing.entry.indexes(), func(at int) bool {
		in := c.record.Inputs[at]
		return paths[c.places.path(in.Name)] || in.Use == reads.Opened && paths[strings.TrimSuffix(c.places.path(in.Name), ".import")]
	})
}

// pending is work that has ended, and that Save will enter.
type pending struct {
	executor.Work
	seen  *reads.Log
	value []byte
}

// Keep notes a result. Whether it can be trusted is settled by Save.
func (c *Cache) Keep(work executor.Work, seen *reads.Log, value any) {
	var encoded bytes.Buffer
	if gob.NewEncoder(&encoded).Encode(value) == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.pending = append(c.pending, pending{work, seen, encoded.Bytes()})
	}
}

// Distrust drops every result that fits, and keeps the reason in its place.
func Distrust(path, why string, fits func(name string) bool) {
	kept := load(path)
	names := slices.DeleteFunc(slices.Collect(maps.Keys(kept.Entries)), func(name string) bool { return !fits(name) })
	for _, name := range names {
		kept.Entries[name] = entry{Unfit: why}
	}
	if len(names) > 0 {
		kept.store(path)
	}
}
