package cache

import (
	"cmp"
	"math/big"
	"path/filepath"
	"time"

	"gdgate/internal/sys/reads"
)

// Save enters the work that has ended, and stores the record. It keeps every entry that is needed.
// It returns, by the name of the work, why reads had to be assumed.
func (c *Cache) Save(needed func(name string) bool) (assumed map[string]string) {
	c.Control()
	assumed = c.enterPending()
	if len(c.pending) > 0 {
		c.record.keepNewest(mostSpare, needed)
		c.record.store(c.path)
	}
	c.pending = nil
	return assumed
}

func (c *Cache) enterPending() (assumed map[string]string) {
	s := saving{Cache: c, after: c.newView(), indexes: map[input]int{}, entered: map[used]int{}, searched: map[string]unseen{}}
	for at, in := range c.record.Inputs {
		s.indexes[in] = at
	}
	assumed = map[string]string{}
	for _, ended := range c.pending {
		var seen reads.Record
		if ended.seen != nil {
			seen = ended.seen.Record()
		}
		made := s.entryOf(ended, seen)
		if seen.Lost != "" && c.blind == "" {
			assumed[ended.Name] = seen.Lost
		}
		made.Saved = time.Now()
		c.record.Entries[ended.Name] = made
	}
	return assumed
}

// saving compares each path with how it stands after the run.
type saving struct {
	*Cache
	after    *view
	indexes  map[input]int
	entered  map[used]int
	searched map[string]unseen
}

type used struct {
	path string
	use  reads.Use
}

func (s saving) entryOf(ended pending, seen reads.Record) entry {
	made := entry{
		Gdgate: s.outside.Gdgate, Engine: s.outside.Engine, Root: s.places.root, Value: ended.value,
		Assumed: s.blind != "" || seen.Lost != "", Names: s.after.names().in([]byte(ended.Settings)), Inputs: new(big.Int),
	}
	changed := seen.Changed
	var opened []string
	engineRan := made.Assumed
	depend := func(path string, access reads.Access) {
		if access.Use == reads.Opened {
			opened = append(opened, path)
		}
		engineRan = engineRan || filepath.Base(path) == "project.binary" // the first file that it looks for
		if !s.enter(made.Inputs, path, access) {
			changed = cmp.Or(changed, path)
		}
	}
	for path, access := range seen.Accesses {
		depend(path, access)
	}
	if made.Assumed {
		if s.before.err != nil {
			return entry{Unfit: s.before.err.Error()}
		}
		s.before.each(ended.Work, depend)
	}
	if earlier := s.record.Entries[ended.Name]; ended.Amends {
		s.carryOver(made.Inputs, earlier)
		made.Assumed = made.Assumed || earlier.Assumed
	}
	if changed != "" {
		return entry{Unfit: s.places.name(changed) + " changed during its last run"}
	}
	if ended.RunsProject {
		found := s.unseenBy(ended.Work, opened, engineRan)
		made.Timely, made.Variables = found.timely, found.variables
		if made.Assumed && found.asksGit {
			made.Timely = "it may ask git, and what git reads cannot be seen here"
		}
	}
	made.Environment = s.variables[made.Variables]
	made.Settings = s.settingsOf(ended.Work, made.Assumed)
	return made
}

// enter returns false if the path is not as it was found.
func (s saving) enter(bits *big.Int, path string, access reads.Access) bool {
	now := s.after.status(path)
	switch {
	case access.Use == reads.Written && access.Replaced && !filepath.IsAbs(s.places.name(path)):
		access.Use = reads.Looked // what it leaves in the project must still be there
	case access.Use == reads.Written, access.Use == reads.Looked && s.places.isGiven(path):
		return true
	case !access.First.Same(now, access.Use), access.Young != [len(access.Young)]byte{} && s.after.contentOf(path) != string(access.Young[:]):
		return false
	}
	at, found := s.entered[used{path, access.Use}]
	if !found {
		name := s.places.name(path)
		at = s.indexOf(input{name, access.Use, s.after.state(s.places.path(name), access.Use)})
		s.entered[used{path, access.Use}] = at
	}
	bits.SetBit(bits, at, 1)
	return true
}

// carryOver adds the inputs of an earlier entry as they stood when it was recalled, which is what the work allowed for.
func (s saving) carryOver(bits *big.Int, earlier entry) {
	for _, at := range earlier.indexes() {
		if in := s.record.Inputs[at]; !s.now.agrees(at, in, earlier.Root) {
			in.State = s.now.state(s.places.path(in.Name), in.Use)
			at = s.indexOf(in)
		}
		bits.SetBit(bits, at, 1)
	}
}

func (s saving) indexOf(in input) int {
	at, found := s.indexes[in]
	if !found {
		at, s.record.Inputs = len(s.record.Inputs), append(s.record.Inputs, in)
		s.indexes[in] = at
	}
	return at
}
