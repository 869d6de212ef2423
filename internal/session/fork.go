package session

import (
	"context"
	"os"
	"path/filepath"

	"gdgate/internal/godot/importer"
	"gdgate/internal/report"
	"gdgate/internal/sys/state"
	"gdgate/internal/workspace/replica"
)

// TimingsRecord is how long each suite last took.
const TimingsRecord = "timings.json"

// carried is what the user's own runs have learnt that holds for a copy too, and saves it an import.
var carried = append(importer.Records(), TimingsRecord)

// Detach readies a session that is to run only in copies. It lets go of the user's state, so that a long
// run does not block their gate, and resolves the links in the plan's folders. Logs go to the named folder in .gdgate.
func (s *Session) Detach(logs string) (err error) {
	s.Executor.Out, s.records = s.State.Path(logs), map[string][]byte{}
	for _, record := range carried {
		if data, err := os.ReadFile(s.State.Path(record)); err == nil {
			s.records[record] = data
		}
	}
	s.releaseState()
	p := s.Plan
	p.Workspace.UserRoot = p.UserRoot()
	if p.Root, err = filepath.EvalSymlinks(p.Root); err != nil || p.Project == nil {
		return err
	}
	p.Project = new(*p.Project)
	p.Project.Dir, err = filepath.EvalSymlinks(p.Project.Dir)
	return err
}

// Shown gives files under the resolved root as the user would type them.
func (s *Session) Shown(files []string) (shown []string) {
	for _, file := range files {
		way, _ := filepath.Rel(s.Plan.Root, file)
		shown = append(shown, s.Paths.Path(filepath.Join(s.Plan.UserRoot(), way)))
	}
	return shown
}

// Scratch is a private folder that goes however gdgate ends.
func (s *Session) Scratch() string { return s.Executor.Supervisor.Scratch() }

// Folders lists the user's folders that a copy holds.
func (s *Session) Folders() []string {
	if s.Plan.Project == nil {
		return []string{s.Plan.Root}
	}
	return []string{s.Plan.Root, s.Plan.Project.Dir}
}

// Fork copies the user's files as they are now. The copy's logs go to the named folder among the session's.
func (s *Session) Fork(ctx context.Context, logs string) (*Copy, error) {
	files, err := replica.Of(ctx, s.Scratch(), s.Folders()...)
	if err != nil {
		return nil, err
	}
	c := s.in(files, filepath.Join(s.Executor.Out, logs))
	// A copy without these is imported afresh, which costs only time.
	_ = os.MkdirAll(filepath.Join(c.Root(), state.Folder), 0o755)
	for record, data := range s.records {
		_ = os.WriteFile(filepath.Join(c.Root(), state.Folder, record), data, 0o644)
	}
	return c, nil
}

// in moves a session to other files. Its proof stays behind.
func (s *Session) in(files *replica.Copy, out string) *Copy {
	moved := Session{Plan: s.Plan, Executor: s.Executor, Paths: s.Paths}
	moved.Executor.Root, moved.Executor.Out = files.Path(s.Plan.Root), out
	moved.Executor.Private, moved.Executor.Allowed = files.Top(), s.Plan.Mutate
	if game := s.Plan.Project; game != nil {
		moved.Executor.ProjectDir, moved.Paths.ProjectDir = files.Path(game.Dir), files.Path(game.Dir)
	}
	return &Copy{Copy: files, session: moved}
}

// Observer is told of a run in a copy as of any run, and of each phase around it.
type Observer interface {
	report.Observer
	Phase(name string)
}
