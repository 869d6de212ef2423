package cli

import (
	"cmp"
	"os"

	"gdgate/internal/command/hook"
	"gdgate/internal/sys/git"
)

type hookCommand struct {
	Install   hookInstallCommand   `cmd:"" help:"Run gdgate before every commit, with the flags given here."`
	Uninstall hookUninstallCommand `cmd:"" help:"Remove gdgate from the hook; with -C, only for that project."`
}

type hookInstallCommand struct{}

func (*hookInstallCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	h, err := a.hookOf(p.Root)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	engine, err := a.rehearseHook(h, p)
	if err = cmp.Or(err, requireLasting(self)); err != nil {
		a.printer().Note("the hook is not installed, since it would block every commit")
		return err
	}
	h.Flags = a.repeated(inHook, func(value string) string { return value })
	path, err := h.Install(a.ctx, self)
	if err != nil {
		return err
	}
	if p.Project != nil && a.Godot == "" && os.Getenv("GODOT")+os.Getenv("GODOT_BIN") != "" {
		fixed := *a
		fixed.Godot = engine.Path
		a.printer().Note("a graphical git client may not see $GODOT; " + fixed.advice("hook install") + " fixes the engine in the hook")
	}
	a.noteWhatIsUnstaged(h, p)
	a.screen.Linef("installed  %s, which runs `gdgate %s` before each commit", a.shown(path), h.Arguments())
	return nil
}

func (a *app) hookOf(root string) (hook.Hook, error) {
	repo, err := git.Open(a.ctx, root)
	if err != nil {
		return hook.Hook{}, err
	}
	project, err := repo.Rel(root)
	return hook.Hook{Repo: repo, Project: project}, err
}

type hookUninstallCommand struct{}

// Run needs no project: a hook must be removable after its project has moved or broken.
func (*hookUninstallCommand) Run(a *app) error {
	root := a.dir()
	if p, err := a.load(); err == nil {
		root = p.Root
	}
	h, err := a.hookOf(root)
	if err != nil {
		return err
	}
	if a.Dir == "" {
		h.Project = hook.EveryProject
	}
	path, removed, err := h.Uninstall(a.ctx)
	switch {
	case err != nil:
		return err
	case removed:
		a.screen.Linef("removed  gdgate from %s", a.shown(path))
	default:
		a.screen.Linef("nothing to remove: `gdgate hook install` has written nothing for this in %s", a.shown(path))
	}
	return nil
}
