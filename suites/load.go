// Package suites reads a project's configuration and discovers its suites, which ends in a plan.
package suites

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
)

const (
	defaultTimeout       = 2 * time.Minute
	defaultImportTimeout = 20 * time.Minute
	// searchDepth keeps a run in the home folder from reading the whole disk.
	searchDepth = 4
)

// Load makes the plan for the project at or above dir, or else for the only one below it.
func Load(dir string) (*plan.Plan, error) {
	root, err := findRoot(dir)
	if err != nil {
		return nil, err
	}
	p := &plan.Plan{Root: root, OwnFiles: plan.ReadOwnFiles(root), Timeout: defaultTimeout, ImportTimeout: defaultImportTimeout}
	config, err := readConfig(p)
	if err != nil {
		return nil, err
	}
	if p.Project != nil {
		p.FrameworkFault = findFrameworks(p, &config)
		config.expandGlobs(p.Project)
		discover(p, config)
	}
	p.Suites = slices.Concat(p.Suites, config.listed, config.shots, config.smoke, config.exports)
	if p.Project != nil {
		fitVerdicts(p)
		findKitSuites(p)
		findPictureSuites(p)
		noteUnusedBaselines(p)
	}
	lock, err := pins.ReadLock(filepath.Join(root, plan.LockFile))
	if err != nil {
		return nil, err
	}
	applyPins(p, lock.Suites)
	p.PinnedFindings = lock.Findings
	return p, nil
}

func findRoot(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	for at := dir; ; at = filepath.Dir(at) {
		if exists(at, plan.ConfigFile) {
			return at, nil
		}
		if exists(at, project.File) {
			return owner(at), nil
		}
		if at == filepath.Dir(at) || exists(at, plan.CeilingFile) {
			break
		}
	}
	below, err := onlyBelow(dir, plan.ConfigFile, project.File)
	if err == nil && below == "" {
		err = fmt.Errorf("%w in, above or below %s; run gdgate in a Godot project, or name one with -C", plan.ErrNoProject, dir)
	}
	return below, err
}

// owner returns the folder above whose configuration is for this project, or else the project's own.
// Without it, running gdgate inside game/ would drop the rules of the repository's gdgate.toml.
func owner(projectDir string) string {
	for at := projectDir; at != filepath.Dir(at) && !exists(at, ".git") && !exists(at, plan.CeilingFile); {
		if at = filepath.Dir(at); !exists(at, plan.ConfigFile) {
			continue
		}
		if top, err := openConfig(at); err != nil && !exists(at, project.File) {
			return at
		} else if err == nil && locateProject(at, top) == projectDir {
			return at
		}
		break
	}
	return projectDir
}

// onlyBelow returns the one folder below dir that has one of the files, or "" if none has.
func onlyBelow(dir string, names ...string) (string, error) {
	var found []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, _ error) error {
		if entry == nil || !entry.IsDir() || path == "." {
			return nil
		}
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || exists(dir, path, ".gdignore") {
			return fs.SkipDir
		}
		for _, name := range names {
			if exists(dir, path, name) {
				found = append(found, path)
				return fs.SkipDir
			}
		}
		if strings.Count(path, "/")+1 >= searchDepth {
			return fs.SkipDir
		}
		return nil
	})
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return filepath.Join(dir, found[0]), nil
	}
	return "", fmt.Errorf("there are several projects below %s: %s; choose one with -C, or with `project` in %s",
		dir, strings.Join(found, ", "), plan.ConfigFile)
}

// exists counts a broken link, so that it is reported rather than passed over.
func exists(parts ...string) bool {
	_, err := os.Lstat(filepath.Join(parts...))
	return err == nil || errors.Is(err, fs.ErrPermission)
}

func applyPins(p *plan.Plan, pinned pins.Pins) {
	planned := map[string]bool{}
	for i := range p.Suites {
		suite := &p.Suites[i]
		planned[suite.Name] = true
		suite.Rules.PinnedVerdict, suite.Rules.PinnedChecks = pinned[suite.Name].Verdict, pinned[suite.Name].Checks
	}
	for _, name := range pinned.Names() {
		if !planned[name] {
			p.Suites = append(p.Suites, plan.Suite{Name: name, Vanished: true, Missing: fmt.Sprintf(
				"%s is pinned in %s but is no longer a suite; restore it, or run `gdgate pin` to let it go", name, plan.LockFile)})
		}
	}
}
