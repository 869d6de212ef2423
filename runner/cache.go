package runner

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

const greenRecord = "green.json"

// cachedGreen is the last green, and the key of all that it depended on.
type cachedGreen struct {
	Key    string
	Report json.RawMessage
}

// mayCache is false for repeats, which look for what differs by chance, and for single tests.
func (r *run) mayCache() bool {
	request := r.Plan.Request
	return request.Cached && !request.Live && !slices.ContainsFunc(r.Plan.Chosen, func(suite plan.Suite) bool { return len(suite.Only) > 0 }) &&
		request.Repeat <= 1 && request.Scope == plan.WholeGate && request.Shard == nil && request.Names == nil
}

func (r *run) repeatCachedGreen() (bool, error) {
	if !r.mayCache() {
		return false, nil
	}
	last := state.Load[cachedGreen](r.State, greenRecord)
	if last.Key == "" {
		return false, nil
	}
	_, key, err := r.cacheKey()
	if err != nil || key != last.Key {
		return false, err
	}
	earlier, err := report.Parse(last.Report)
	if err != nil || earlier.Result() != report.Green {
		return false, nil // a damaged record is no record
	}
	earlier.Base, earlier.Cached = r.report.Base, true
	r.report = earlier
	return true, nil
}

// cacheGreen keeps a green only if no file at all was touched while it was earned.
func (r *run) cacheGreen(before sources) {
	if before.key == "" {
		return
	}
	r.report.Seconds = r.elapsed()
	now, key, err := r.cacheKey()
	data, jsonErr := r.report.JSON()
	if err == nil && jsonErr == nil && key == before.key && slices.Equal(now, before.all) {
		r.State.Store(greenRecord, cachedGreen{Key: key, Report: data})
	}
}

// cacheKey covers every file, also those that the engine does not see: a suite can read any of them.
// It can depend on their modes too, on an empty folder, and on where a link leads.
func (r *run) cacheKey() (files []tree.File, key string, err error) {
	hash := sha256.New()
	for _, root := range r.Plan.Folders() {
		listed, layout, err := tree.Survey(root)
		if err != nil {
			return nil, "", err
		}
		digest, err := r.Hasher.Digest(root, listed)
		if err != nil {
			return nil, "", fmt.Errorf("%w; make it readable, or run with --no-cached", err)
		}
		files = append(files, listed...)
		modes := make([]byte, 0, 4*len(listed))
		for _, file := range listed {
			modes = binary.LittleEndian.AppendUint32(modes, uint32(file.Stamp.Mode))
		}
		fmt.Fprintf(hash, "%q %s %q\n", root, digest, layout)
		hash.Write(modes)
	}
	fmt.Fprintf(hash, "%q", r.circumstances())
	return files, fmt.Sprintf("%x", hash.Sum(nil)), nil
}

// circumstances is everything outside the project's files that can change a result.
func (r *run) circumstances() []string {
	self, _ := os.Executable()
	request := r.Plan.Request
	facts := []string{r.Plan.Fingerprint(r.Executor.Engine.Version, request.From, r.Plan.Workspace.Surroundings, seedsFor(request), plan.NamesOf(r.Plan.Chosen))}
	programs := append([]string{self, r.Executor.Engine.Path}, r.Plan.Check.Command[:min(1, len(r.Plan.Check.Command))]...)
	for _, suite := range r.Plan.Chosen {
		programs = append(programs, suite.Command[:min(1, len(suite.Command))]...)
	}
	for _, program := range slices.Compact(programs) {
		if filepath.Base(program) != program && !filepath.IsAbs(program) {
			program = filepath.Join(r.Plan.Root, program)
		}
		path, _ := exec.LookPath(program)
		stamp, _ := tree.StampOf(path)
		facts = append(facts, fmt.Sprint(path, stamp))
	}
	for _, path := range r.Plan.OutsideFiles() {
		stamp, _ := tree.StampOf(path)
		facts = append(facts, fmt.Sprint(path, stamp))
	}
	for _, name := range append([]string{"GDGATE_SEED"}, r.Plan.CacheEnv...) {
		value, set := os.LookupEnv(name)
		facts = append(facts, fmt.Sprint(name, set, value))
	}
	return facts
}
