package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/command/hook"
	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/proc"
	"gdgate/internal/workspace/staged"
)

const ignoredAdvice = "if git ignores it, stop ignoring it or name it in [staged] copy in " + plan.ConfigFile

// rehearseHook plans the hook's run on all that could be committed, and says why it could never be green.
// It runs no suite: a red one is what the hook is for.
func (a *app) rehearseHook(h hook.Hook, working *plan.Plan) (engine godot.Engine, err error) {
	if _, err := a.resolve(working); err != nil {
		return engine, err
	}
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return engine, err
	}
	defer supervisor.Close()
	snapshot, err := staged.Rehearse(a.ctx, h.Repo, supervisor.Scratch())
	if err != nil {
		return engine, err
	}
	p, err := snapshot.Plan(a.ctx, h.Project)
	if err != nil {
		return engine, err
	}
	if err := a.requireRunnable(p, working); err != nil {
		return engine, errors.New(strings.ReplaceAll(err.Error(), snapshot.Root(), h.Repo.Top))
	}
	if p.Project == nil {
		return engine, nil
	}
	// Git starts the hook at the root, so that is where a relative $GODOT counts from.
	return godot.Find(a.ctx, supervisor, godot.Search{Flag: a.absoluteEngine(), Configured: p.Godot, From: h.Repo.Top, Major: p.Project.Major()})
}

func (a *app) requireRunnable(p, working *plan.Plan) error {
	resolved, err := a.resolve(p)
	if err != nil {
		return fmt.Errorf("git ignores the suites, or their configuration, so the hook would not see them; stop ignoring them. As it is: %w", err)
	}
	for _, suite := range resolved.Chosen {
		if suite.Missing != "" {
			return fmt.Errorf("%s (%s)", suite.Missing, ignoredAdvice)
		}
		if suite.Display {
			if err := display.Check(); err != nil {
				return fmt.Errorf("%s must be drawn, but %w", suite.Name, err)
			}
		}
	}
	if p.Project != nil && working.Project != nil {
		autoloads := working.Project.Autoloads()
		for _, name := range slices.Sorted(maps.Keys(autoloads)) {
			if file := autoloads[name]; working.Project.Has(file) && !p.Project.Has(file) {
				return fmt.Errorf("the hook would not see the autoload %s; %s", file, ignoredAdvice)
			}
		}
	}
	return nil
}

// requireLasting refuses a gdgate that `go run` will have deleted by the first commit.
func requireLasting(executable string) error {
	temporary := slices.ContainsFunc(strings.Split(filepath.ToSlash(executable), "/"), func(folder string) bool { return strings.HasPrefix(folder, "go-build") })
	if _, err := exec.LookPath("gdgate"); err != nil && temporary {
		return errors.New("this gdgate is a temporary build, and there is none on PATH; run `go install .`, and install the hook with that one")
	}
	return nil
}

// noteWhatIsUnstaged tells of the step that must come before the first commit.
func (a *app) noteWhatIsUnstaged(h hook.Hook, p *plan.Plan) {
	tree, err := h.Repo.StagedTree(a.ctx)
	if err != nil {
		return
	}
	entries, _ := h.Repo.Entries(a.ctx, tree)
	resolved, err := a.resolve(p)
	if err != nil {
		return
	}
	isStaged := func(file string) bool {
		name, _ := h.Repo.Rel(file)
		return slices.ContainsFunc(entries, func(e git.Entry) bool { return e.Path == name || strings.HasPrefix(name, e.Path+"/") })
	}
	config := filepath.Join(p.Root, plan.ConfigFile)
	switch _, err := os.Stat(config); {
	case err == nil && !isStaged(config):
		a.printer().Note("the hook sees only what is staged, and " + a.shown(config) + " is not; `git add` it before you commit")
	case !slices.ContainsFunc(resolved.Chosen, func(suite plan.Suite) bool { return suite.Path == "" || isStaged(p.Project.Abs(suite.Path)) }):
		a.printer().Note("the hook sees only what is staged, and no suite is; `git add` the project and its suites before you commit")
	}
}
