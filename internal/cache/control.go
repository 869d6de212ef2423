package cache

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/reads"
)

var (
	//go:embed reader4.gd
	reader4 []byte
	//go:embed reader3.gd
	reader3 []byte
)

// The planted reader opens the first, looks for the second and lists the third.
const plantedFile, plantedAbsence, plantedFolder = "read.txt", "absent.txt", "listed"

const readerRole = "--internal-reader"

// Where there is no engine, this same program is started again as the reader.
func init() {
	if len(os.Args) == 2 && os.Args[1] == readerRole {
		_, _ = os.ReadFile(plantedFile)
		_, _ = os.Stat(plantedAbsence)
		_, _ = os.ReadDir(plantedFolder)
		syscall.Exit(0)
	}
}

// try has a reader's result kept in a record of its own, changes what it read, and demands that
// the result no longer holds. If the reads are not seen, it demands the same of the assumed ones.
func (c *Cache) try() (control report.Control, blind string) {
	began := time.Now()
	control = report.Control{
		Name: "a file that changes after it was read", Want: "rerun",
		Cause: "The cache would reuse a result that is out of date. Run with --no-cached, and install gdgate again.",
	}
	blind = reads.Unsupported
	trial, err := c.plant()
	if err == nil {
		control.Got, blind, err = trial.run()
	}
	if err != nil {
		control.Got, control.Cause = "could not be run: "+err.Error(), "Free some space, or point TMPDIR at a writable folder."
	}
	control.AsPlanted, control.Seconds = control.Got == control.Want, time.Since(began).Seconds()
	return control, blind
}

// trial is a tiny project, and a cache for it.
type trial struct {
	*Cache
	user *Cache
	job  executor.Job
}

func (c *Cache) plant() (*trial, error) {
	dir, err := os.MkdirTemp(c.plain.Supervisor.Scratch(), "reads-")
	if err != nil {
		return nil, err
	}
	root, r := filepath.Join(dir, "project"), c.plain
	job, source := executor.Job{Suite: plan.Suite{Path: "reader.gd"}, UserPath: filepath.Join(dir, "user")}, reader4
	if r.Root, r.Recorder = root, nil; r.ProjectDir == "" {
		self, _ := os.Executable()
		job.Command = []string{self, readerRole}
	} else {
		r.ProjectDir = root
	}
	if r.Engine.Major == 3 {
		source = reader3
	}
	err = errors.Join(os.MkdirAll(filepath.Join(root, plantedFolder), 0o755), os.Mkdir(job.UserPath, 0o755))
	for name, content := range map[string][]byte{"project.godot": nil, job.Path: source, plantedFile: []byte("before")} {
		err = errors.Join(err, os.WriteFile(filepath.Join(root, name), content, 0o644))
	}
	p, ignored := &plan.Plan{Root: root}, []string{job.UserPath}
	own := &Cache{plan: p, plain: r, places: placesOf(p, ignored), ignored: ignored, hasher: c.hasher, record: record{Entries: map[string]entry{}}, Reuses: true}
	own.before, own.now = surveyOf(p), own.newView()
	return &trial{Cache: own, user: c, job: job}, err
}

var plantedWork = executor.Work{Name: "reader", Anything: true}

func (t *trial) run() (got, blind string, err error) {
	planted := []string{t.places.path(plantedFile), t.places.path(plantedAbsence), t.places.path(plantedFolder)}
	seen := t.read(planted)
	t.user.mu.Lock() // for the hasher
	defer t.user.mu.Unlock()
	t.enterAndRecall(seen)
	if standing := t.Look(plantedWork); t.blind == "" && !standing.Holds() {
		t.blind = "a trial run of the engine could not be recorded (" + cmp.Or(standing.Why, report.Some(standing.Changed)+" changed") + ")"
		t.enterAndRecall(nil)
	}
	if standing := t.Look(plantedWork); !standing.Holds() {
		return "no result was kept: " + standing.Why, t.blind, nil
	}
	err = errors.Join(os.WriteFile(planted[0], []byte("after."), 0o644), files.Write(planted[1], nil), files.Write(filepath.Join(planted[2], "new"), nil))
	if t.now = t.newView(); t.blind != "" {
		planted[1] = t.places.root // a new file shows in its folder
	}
	var value bool
	changed := t.Recall(plantedWork, &value).Changed
	if at := slices.IndexFunc(planted, func(path string) bool { return !slices.Contains(changed, path) }); at >= 0 {
		return "the change to " + t.places.name(planted[at]) + " went unnoticed", t.blind, err
	}
	return "rerun", t.blind, err
}

func (t *trial) enterAndRecall(seen *reads.Log) {
	t.Keep(plantedWork, seen, true)
	t.enterPending()
	t.now = t.newView()
}

// read runs the reader, and returns its log if that has every planted path.
func (t *trial) read(planted []string) *reads.Log {
	if t.blind = reads.Unsupported; t.blind != "" {
		return nil
	}
	r := t.plain
	r.Reads = t.user.newLog(t.ignored)
	spec, _, err := r.Prepare(t.job, "")
	if err == nil {
		ctx, cancel := context.WithTimeout(t.user.ctx, check.PlantLimit)
		defer cancel()
		_, err = r.Supervisor.Run(ctx, spec) // only its reads count
	}
	seen, named := r.Reads.Record(), map[string]bool{}
	for path := range seen.Accesses {
		named[t.places.path(t.places.name(path))] = true
	}
	if err != nil || seen.Lost != "" || slices.ContainsFunc(planted, func(path string) bool { return !named[path] }) {
		t.blind = cmp.Or(seen.Lost, "a planted read was not seen, as happens if a launcher starts the engine elsewhere")
		return nil
	}
	return r.Reads
}
