// Package session runs suites in private copies of a project, for the commands that change its code.
package session

import (
	"cmp"
	"context"
	"os"
	"path/filepath"

	"gdgate/internal/executor"
	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/godot/importer"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
	"gdgate/internal/workspace/replica"
)

// carried is what the user's own runs have learnt that holds for a copy too, and saves it an import.
var carried = append(importer.Records(), "timings.json")

// Observer is told of the baseline as of any run, and of each phase around it.
type Observer interface {
	report.Observer
	Phase(name string)
}

// Site holds the copies of one command. They lie in a supervisor's scratch folder, so they go
// however gdgate ends.
type Site struct {
	// Plan is the user's own, with the links in its folders resolved.
	Plan    *plan.Plan
	request plan.Request
	// shownRoot and shownDir are the root and the project as the user knows them.
	shownRoot, shownDir string
	// rig lacks the folders, which each bed has of its own.
	rig     executor.Executor
	records map[string][]byte
}

// Open finds the engine. Logs that are worth keeping go to a folder of that name in the user's .gdgate.
func Open(ctx context.Context, p *plan.Plan, request plan.Request, name string, observer report.Observer) (*Site, error) {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return nil, err
	}
	request.From = cmp.Or(request.From, p.Root)
	s := &Site{Plan: new(*p), request: request, shownRoot: p.Root, records: map[string][]byte{}, rig: executor.Executor{
		Supervisor: supervisor, Pool: pool.New(pool.MachineCores(), request.Jobs),
		Display: display.New(ctx, supervisor), Timeout: cmp.Or(request.Timeout, p.Timeout), Strict: request.Strict || p.Strict,
	}}
	if err = s.findEngine(ctx); err == nil {
		err = s.readState(ctx, name, observer)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Site) findEngine(ctx context.Context) (err error) {
	if s.Plan.Root, err = filepath.EvalSymlinks(s.Plan.Root); err != nil || s.Plan.Project == nil {
		return err
	}
	game := *s.Plan.Project
	s.shownDir, s.Plan.Project = game.Dir, &game
	if game.Dir, err = filepath.EvalSymlinks(game.Dir); err != nil {
		return err
	}
	s.rig.Engine, err = godot.Find(ctx, s.rig.Supervisor, godot.Search{Flag: s.request.Godot, Configured: s.Plan.Godot, From: s.request.From, Major: game.Major()})
	return err
}

// readState holds the user's state only for a moment, so that a long run does not block their gate.
func (s *Site) readState(ctx context.Context, name string, observer report.Observer) error {
	dir, err := state.Open(ctx, s.shownRoot, observer.Note)
	if err != nil {
		return err
	}
	defer dir.Close()
	s.rig.Out = dir.Path(name)
	for _, record := range carried {
		if data, err := os.ReadFile(dir.Path(record)); err == nil {
			s.records[record] = data
		}
	}
	return nil
}

// Close removes every copy.
func (s *Site) Close() {
	s.rig.Display.Close()
	s.rig.Supervisor.Close()
}

// Shown gives files under the resolved root as the user would type them.
func (s *Site) Shown(files []string) (shown []string) {
	for _, file := range files {
		way, _ := filepath.Rel(s.Plan.Root, file)
		shown = append(shown, report.PathMapper{Base: s.request.From}.Path(filepath.Join(s.shownRoot, way)))
	}
	return shown
}

// Cores is how many suites may run at once.
func (s *Site) Cores() int { return s.rig.Pool.Cores() }

// Scratch is a private folder that goes with the site.
func (s *Site) Scratch() string { return s.rig.Supervisor.Scratch() }

// Folders lists the user's folders that a copy holds.
func (s *Site) Folders() []string {
	if s.Plan.Project == nil {
		return []string{s.Plan.Root}
	}
	return []string{s.Plan.Root, s.Plan.Project.Dir}
}

// Copy makes a bed of the user's files as they are now. Its logs go to the named folder among the site's.
func (s *Site) Copy(ctx context.Context, logs string) (*Bed, error) {
	copied, err := replica.Of(ctx, s.Scratch(), s.Folders()...)
	if err != nil {
		return nil, err
	}
	bed := s.bed(copied, filepath.Join(s.rig.Out, logs))
	// A copy without these is imported afresh, which costs only time.
	_ = os.MkdirAll(filepath.Join(bed.rig.Root, state.Folder), 0o755)
	for record, data := range s.records {
		_ = os.WriteFile(filepath.Join(bed.rig.Root, state.Folder, record), data, 0o644)
	}
	return bed, nil
}

func (s *Site) bed(copied *replica.Copy, out string) *Bed {
	bed := &Bed{Copy: copied, site: s, rig: s.rig}
	bed.rig.Root, bed.rig.Out = copied.Path(s.Plan.Root), out
	if game := s.Plan.Project; game != nil {
		bed.rig.ProjectDir = copied.Path(game.Dir)
	}
	return bed
}
