package watch

import (
	"maps"
	"path"
	"slices"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/tree"
)

// A change in this many runs in a row is taken for a suite's. People edit some files that often.
const (
	patience       = 3
	patienceByHand = 5
)

// echoes tells what suites write from what is saved during a run. Nothing says who wrote a file, so
// each change earns another run, until the same content comes back or the file has changed in every run.
type echoes struct {
	root string
	// sums is the content with which a run last left a file.
	sums map[string]content
	// runs counts, for each key, the runs in a row during which it changed. counted is this round's keys.
	runs    map[string]int
	counted map[string]bool
	outputs map[string]bool
	byHand  map[string]bool
}

type content struct {
	sum  tree.Sum
	kind entry
}

func newEchoes(root string) echoes {
	return echoes{root: root, sums: map[string]content{}, runs: map[string]int{}, outputs: map[string]bool{}, byHand: map[string]bool{}}
}

func (e *echoes) beginRound() { e.counted = map[string]bool{} }

// rest ends every row: a run has passed that called for no other.
func (e *echoes) rest() { clear(e.runs) }

// savedByHand notes changes made while no suite ran.
func (e *echoes) savedByHand(names []string) {
	for _, name := range names {
		e.byHand[name] = true
		delete(e.sums, name)
		delete(e.outputs, name)
	}
}

// sort takes the files touched during a run. It returns those that differ, whether any may be a save,
// and those that from now on pass for a suite's output.
func (e *echoes) sort(touched []string, before, now map[string]entry) (altered []string, saved bool, learnt []string) {
	wasOutput := maps.Clone(e.outputs)
	for _, name := range touched {
		if e.cameBack(name, now[name]) {
			continue
		}
		altered = append(altered, name)
		keys := keysOf(name, before, now)
		if slices.ContainsFunc(keys, func(key string) bool { return wasOutput[key] }) {
			continue
		}
		if e.count(name, keys) {
			learnt = append(learnt, name)
		} else {
			saved = true
		}
	}
	return altered, saved, learnt
}

func (e *echoes) cameBack(name string, found entry) bool {
	last, seen := e.sums[name]
	sum, err := tree.NewHasher("").Sum(e.root, tree.File{Path: name, Stamp: found.stamp})
	if err != nil {
		delete(e.sums, name)
		return false
	}
	e.sums[name] = content{sum, entry{tree.Stamp{Mode: found.stamp.Mode}, found.layout}}
	return seen && last == e.sums[name]
}

func (e *echoes) count(name string, keys []string) (isOutput bool) {
	limit := patience
	if e.byHand[name] || isSource(name) {
		limit = patienceByHand
	}
	for _, key := range keys {
		if !e.counted[key] {
			e.counted[key] = true
			e.runs[key]++
		}
		if e.runs[key] >= limit {
			e.outputs[key], isOutput = true, true
		}
	}
	return isOutput
}

// keysOf also counts a file that came or went against its folder, since a suite may make up a new name each time.
func keysOf(name string, before, now map[string]entry) []string {
	lasts := func(name string) bool { return before[name] != entry{} && now[name] != entry{} }
	if lasts(name) {
		return []string{name}
	}
	folder := path.Dir(name)
	for !lasts(folder) && folder != path.Dir(folder) {
		folder = path.Dir(folder)
	}
	if isSource(name) {
		return []string{name, folder + "//sources"}
	}
	return []string{name, folder + "//"}
}

func isSource(name string) bool {
	return project.IsCode(name) || slices.Contains([]string{project.File, plan.ConfigFile, plan.LockFile}, path.Base(name))
}
