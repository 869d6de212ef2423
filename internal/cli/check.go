package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

type checkCommand struct {
	reporting
	Files []string `arg:"" optional:"" name:"file" help:"Report only on these files or folders, and on what they can break."`
}

func (c *checkCommand) Run(a *app) error {
	request := a.request()
	request.Scope = plan.CheckOnly
	nameFiles := func(p *plan.Plan, _ *plan.Request) error {
		for _, typed := range c.Files {
			names, err := a.filesAt(p, typed)
			if err != nil {
				return err
			}
			p.Check.Files = append(p.Check.Files, names...)
		}
		return nil
	}
	return a.perform(preset{request: request, amend: nameFiles})
}

// filesAt lists the files of the project that a path on the command line stands for.
func (a *app) filesAt(p *plan.Plan, typed string) ([]string, error) {
	game := p.Project
	if game == nil {
		return nil, errors.New("there is no Godot project whose files could be checked one by one; run " + a.advice("check"))
	}
	name := a.nameInProject(p, typed)
	if game.Has(name) {
		return []string{name}, nil
	}
	// gdgate's own files may lie above the project, and like its settings they bear on every file.
	base := filepath.Base(name)
	if name == "." || base == plan.ConfigFile || base == plan.LockFile {
		return []string{project.File}, nil
	}
	var all, below []string
	for _, file := range game.Files {
		all = append(all, file.Path)
		if strings.HasPrefix(file.Path, name+"/") {
			below = append(below, file.Path)
		}
	}
	if len(below) > 0 {
		return below, nil
	}
	nearest := a.shown(filepath.Join(p.UserProjectDir(), text.Nearest(name, all, text.WholeName)[0].Name))
	return nil, fmt.Errorf("%s is no file that the engine sees in this project; the nearest is %s. After deleting a file, run %s",
		typed, nearest, a.advice("check"))
}

func (a *app) nameInProject(p *plan.Plan, typed string) string {
	if name, isResource := strings.CutPrefix(typed, "res://"); isResource {
		return filepath.ToSlash(filepath.Clean(name))
	}
	if !filepath.IsAbs(typed) {
		typed = filepath.Join(a.cwd, typed)
	}
	// The project may be reached through a link, so its folder is known by what it is and not by its name.
	root, _ := os.Stat(p.UserProjectDir())
	for dir := filepath.Clean(typed); ; dir = filepath.Dir(dir) {
		if info, err := os.Stat(dir); err == nil && os.SameFile(info, root) {
			name, _ := filepath.Rel(dir, typed)
			return filepath.ToSlash(name)
		}
		if dir == filepath.Dir(dir) {
			return filepath.ToSlash(typed)
		}
	}
}
