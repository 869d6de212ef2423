package mutate

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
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
	var c choice
	wanted := func(*project.Script) (func(fault) bool, error) { return func(fault) bool { return true }, nil }
	if options.Since != "" {
		changes, err := changesSince(ctx, p.Project, options.Since)
		if err != nil {
			return c, fmt.Errorf("--since: %w", err)
		}
		c.since, wanted = changes.commit, func(script *project.Script) (func(fault) bool, error) { return changes.in(ctx, script) }
	}
	for _, script := range scripts {
		isWanted, err := wanted(script)
		if err != nil {
			return c, err
		}
		tree := script.Tree()
		if tree.Err != nil {
			if isWanted(fault{line: 1, lastLine: tree.Line(tree.Class.End)}) {
				c.unparsed = append(c.unparsed, fmt.Sprintf("%s does not parse (%v), so it cannot be mutated", script.Path, tree.Err))
			}
			continue
		}
		for _, f := range faultsOf(tree) {
			if isWanted(f) && f.exempt {
				c.exempt++
			} else if isWanted(f) {
				c.mutants = append(c.mutants, mutant{f, script, len(c.mutants) + 1})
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

// changes is what this branch has changed, committed or not.
type changes struct {
	repo   *git.Repo
	game   *project.Project
	commit string
	files  map[string]git.Difference
}

// changesSince starts where the branch left rev, so that what others have changed on rev since does not count.
func changesSince(ctx context.Context, game *project.Project, rev string) (c changes, err error) {
	c = changes{game: game, files: map[string]git.Difference{}}
	if c.repo, err = git.Open(ctx, game.Dir); err != nil {
		return c, err
	}
	if c.commit, err = c.repo.Commit(ctx, rev); err != nil {
		return c, err
	}
	if c.commit, err = c.repo.ForkPoint(ctx, c.commit); err != nil {
		return c, err
	}
	differences, err := c.repo.DifferencesFrom(ctx, c.commit)
	for _, file := range differences {
		c.files[strings.TrimSuffix(file.Path, "/")] = file
	}
	return c, err
}

// in takes every line for changed where git cannot tell, as in a submodule that has moved.
func (c changes) in(ctx context.Context, script *project.Script) (func(fault) bool, error) {
	name, err := c.repo.Rel(c.game.Abs(script.Path))
	file, changed := c.files[name]
	if changed && !file.Untracked {
		lines, err := c.repo.ChangedLines(ctx, c.commit, file)
		return func(f fault) bool { return f.touches(lines) }, err
	}
	for dir := name; strings.Contains(dir, "/") && !changed; {
		dir = dir[:strings.LastIndexByte(dir, '/')]
		_, changed = c.files[dir]
	}
	return func(fault) bool { return changed || err != nil }, nil
}
