package cli

import (
	"errors"
	"fmt"
	"path"

	"gdgate/fixtures"
	"gdgate/internal/command/kit"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
)

type kitCommand struct {
	Install kitInstallCommand `cmd:"" help:"Copy the GDScript kit into addons/gdgate/, or bring it up to date."`
}

type kitInstallCommand struct{}

func (*kitInstallCommand) Run(a *app) error {
	p, err := a.load()
	switch {
	case err != nil:
		return err
	case p.Project == nil:
		return errors.New("the kit goes into a Godot project, and gdgate.toml names none; set `project`, or name one with -C")
	case p.Project.Major() == 3:
		return errors.New("the kit is written for Godot 4, and this is a Godot 3 project; gdgate runs its suites without the kit")
	}
	result, err := kit.Install(fixtures.Kit(), p.Project.Dir)
	if err != nil {
		return err
	}
	showInstall(a.screen, a.shown(p.Project.Abs(kit.Dir)), result)
	if !kit.IsDockOn(p.Project) {
		a.screen.Linef("To see results in Godot's editor after each save, turn on gdgate in Project > Project Settings > Plugins.")
	}
	if len(result.Written) > 0 {
		for _, clash := range kit.Clashes(p.Project) {
			a.screen.Line(terminal.Doubt, "warning:", fmt.Sprintf(" %s:%d: the kit has a %s() too; rename yours, or delete it to use the kit's",
				a.shown(p.Project.Abs(clash.Path)), clash.Line, clash.Name))
		}
	}
	return nil
}

func showInstall(screen *terminal.Screen, dir string, result kit.Result) {
	for _, name := range result.Removed {
		screen.Linef("removed    %s, which is no longer part of the kit", path.Join(dir, name))
	}
	for _, name := range result.Kept {
		screen.Line(terminal.Doubt, "kept", "       "+path.Join(dir, name)+", which is no longer part of the kit but was edited")
	}
	if len(result.Written) == 0 {
		screen.Linef("the kit in %s is up to date", dir)
		return
	}
	screen.Line(terminal.Good, "installed", "  "+text.Plural(len(result.Written), "file")+" in "+dir)
	screen.Linef("A suite starts with: extends \"res://%s/suite.gd\"", kit.Dir)
}
