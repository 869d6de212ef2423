package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
	"gdgate/internal/workspace/staged"
)

// checkStaged refuses --staged where it would be ignored, or would write into the snapshot.
func (a *app) checkStaged(command *kong.Node) error {
	if a.Staged && !slices.Contains([]string{"run", "check", "controls", "smoke", "export", "cover"}, command.Name) {
		return fmt.Errorf("`gdgate %s` does not work on what is staged; leave out --staged", command.Name)
	}
	return nil
}

// loadStaged loads the plan of the staged snapshot, which it holds until release.
func (a *app) loadStaged(request *plan.Request) (p *plan.Plan, release func(), err error) {
	repo, err := git.Open(a.ctx, a.dir())
	if err != nil {
		return nil, nil, err
	}
	dir, err := repo.Rel(a.dir())
	if err != nil {
		return nil, nil, err
	}
	a.standWithUser(repo, dir)
	snapshot, err := staged.Open(a.ctx, repo, func() { a.printer().Note("waiting for another gdgate --staged in this working tree to end") })
	if err != nil {
		return nil, nil, err
	}
	if p, err = snapshot.Plan(a.ctx, dir); err != nil {
		snapshot.Close()
		return nil, nil, err
	}
	request.From, request.Godot = a.cwd, a.Godot
	return p, snapshot.Close, nil
}

// standWithUser makes paths relative to the folder in which the user typed `git commit`: git runs a hook
// at the root. It also resolves links, as git does, so that the way to the snapshot's logs is right.
func (a *app) standWithUser(repo *git.Repo, dir string) {
	if resolved, err := filepath.EvalSymlinks(a.cwd); err == nil {
		a.cwd = resolved
	}
	a.Godot = a.absoluteEngine()
	if prefix := os.Getenv("GIT_PREFIX"); a.cwd == repo.Top && filepath.IsLocal(prefix) {
		a.cwd = filepath.Join(repo.Top, prefix)
	}
	if a.Dir = a.shown(filepath.Join(repo.Top, dir)); a.Dir == "." {
		a.Dir = ""
	}
}

// absoluteEngine is --godot in a form that means the same from any folder.
func (a *app) absoluteEngine() string {
	if a.Godot == "" || filepath.IsAbs(a.Godot) || strings.HasPrefix(a.Godot, "~/") {
		return a.Godot
	}
	if _, err := exec.LookPath(a.Godot); err == nil && filepath.Base(a.Godot) == a.Godot {
		return a.Godot
	}
	return filepath.Join(a.cwd, a.Godot)
}
