package mutate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/command/since"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// choice is the mutants of all shards.
type choice struct {
	mutants []mutant
	exempt  int
	// since is the commit against which lines were chosen, or "".
	since string
	// unparsed names each chosen script that gives no mutants because it does not parse.
	unparsed []string
}

func choose(ctx context.Context, p *plan.Plan, from string, options Options) (choice, error) {
	scripts, err := targets(p, from, options.Paths)
	if err != nil {
		return choice{}, err
	}
	changes, err := since.Find(ctx, p.Project.Dir, options.Since)
	if err != nil {
		return choice{}, err
	}
	c := choice{since: changes.Commit}
	for _, script := range scripts {
		isWanted, err := changes.In(ctx, p.Project.Abs(script.Path))
		if err != nil {
			return c, err
		}
		tree := script.Tree()
		if tree.Err != nil {
			if isWanted(1, tree.Line(tree.Class.End)) {
				c.unparsed = append(c.unparsed, fmt.Sprintf("%s does not parse (%v), so it cannot be mutated", script.Path, tree.Err))
			}
			continue
		}
		outline := debugger.OutlineOf(tree)
		for _, f := range faultsOf(tree) {
			if isWanted(f.line, f.lastLine) && f.exempt {
				c.exempt++
			} else if isWanted(f.line, f.lastLine) {
				c.mutants = append(c.mutants, mutant{f, script, len(c.mutants) + 1, neededLine(outline, int32(f.start))})
			}
		}
	}
	if len(c.mutants) == 0 && len(c.unparsed) > 0 {
		return c, errors.New(strings.Join(c.unparsed, "; ") + "; correct the syntax")
	}
	if len(c.mutants) == 0 && c.since == "" {
		return c, errors.New("there is nothing to mutate: the scripts have no operator, number or statement that is not exempt; name other scripts")
	}
	return c, nil
}

// targets lists the game's scripts that the paths name, or all of them.
func targets(p *plan.Plan, from string, paths []string) ([]*project.Script, error) {
	game, sides := p.Project, plan.SidesOf(p)
	scripts := slices.DeleteFunc(game.AllScripts(), func(script *project.Script) bool {
		name := script.Path
		return game.Scripts[name] == nil || project.InAddons(name) || sides.Tests(game.Abs(name)) || p.Check.Exclude.Match(name)
	})
	const never = "suites, test folders, addons and [check] exclude are never mutated"
	if len(scripts) == 0 {
		return nil, fmt.Errorf("the project has no script to mutate (%s); move the code under test out of them", never)
	}
	var all plan.Globs
	for _, given := range paths {
		globs := globsFor(game, from, given)
		if !slices.ContainsFunc(scripts, func(script *project.Script) bool { return globs.Match(script.Path) }) {
			return nil, fmt.Errorf("%q matches no script of the game (%s); name a .gd file, a folder or a pattern", given, never)
		}
		all = append(all, globs...)
	}
	return slices.DeleteFunc(scripts, func(script *project.Script) bool { return len(paths) > 0 && !all.Match(script.Path) }), nil
}

// globsFor reads a path from where the user stands, or else from the project.
func globsFor(game *project.Project, from, given string) plan.Globs {
	name, explicit := strings.CutPrefix(strings.ReplaceAll(given, `\`, "/"), "res://")
	full := name
	if !filepath.IsAbs(full) {
		full = filepath.Join(from, name)
	}
	if way, err := filepath.Rel(game.Dir, full); err == nil && filepath.IsLocal(way) && !explicit {
		name = way
	}
	return plan.Globs{filepath.ToSlash(filepath.Clean(name))}
}

func (c choice) files() []string {
	var names []string
	for _, m := range c.mutants {
		names = append(names, m.script.Path)
	}
	return slices.Compact(names)
}

func (c choice) digest() string {
	hash := sha256.New()
	for _, m := range c.mutants {
		before, after := m.diff()
		fmt.Fprintf(hash, "%q %d %q %q\n", m.script.Path, m.line, before, after)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
