// Package newsuite writes the first draft of a suite for a script or a scene.
package newsuite

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/suites"
)

// Request has paths as the user typed them, in the folder From.
type Request struct {
	Subject, Name, From string
}

// Result is the suite that was written. Path is relative to the project.
type Result struct {
	Path, Framework string
	Tests           []string
	// Note is what else the user must do, or "".
	Note string
}

// Write never replaces a file, and leaves none that would not run.
func Write(p *plan.Plan, request Request) (Result, error) {
	if p.Project == nil {
		return Result{}, fmt.Errorf("a suite goes into a Godot project, and %s names none; set `project`, or name one with -C", plan.ConfigFile)
	}
	subject, err := readSubject(p, request)
	if err != nil {
		return Result{}, err
	}
	style, err := styleOf(p)
	if err != nil {
		return Result{}, err
	}
	name, err := destination(p.Project, request, style.pathFor(subject))
	if err != nil {
		return Result{}, err
	}
	source, tests := style.write(subject, name)
	undo, err := create(p.Project.Abs(name), source)
	if errors.Is(err, fs.ErrExist) {
		return Result{}, fmt.Errorf("%s exists already, and is left as it is; choose another path with --name", name)
	} else if err != nil {
		return Result{}, fmt.Errorf("cannot write %s: %w", name, err)
	}
	if err := checkItRuns(p, name); err != nil {
		undo()
		return Result{}, err
	}
	result := Result{Path: name, Framework: style.name, Tests: tests}
	if style.Base == "" && p.Rules.Verdict != nil && !p.Rules.Verdict.MatchString(titleOf(name)+" TEST: PASS - 2 checks") {
		result.Note = "change its closing line to one that `verdict` in " + plan.ConfigFile + " accepts"
	}
	return result, nil
}

// InProject turns a typed path into one from the project's folder.
func InProject(game *project.Project, from, typed string) (string, error) {
	name := strings.ReplaceAll(typed, `\`, "/")
	if rest, ok := strings.CutPrefix(name, "res://"); ok {
		name = game.Abs(rest)
	} else if !filepath.IsAbs(name) {
		name = filepath.Join(from, name)
	}
	name, err := filepath.Rel(game.Dir, name)
	if err != nil || !filepath.IsLocal(name) {
		return "", fmt.Errorf("%s is outside the project in %s; give a path inside it, or one that starts with res://", typed, game.Dir)
	}
	return filepath.ToSlash(name), nil
}

func destination(game *project.Project, request Request, usual string) (string, error) {
	if request.Name == "" {
		return usual, nil
	}
	name, err := InProject(game, request.From, request.Name)
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(game.Abs(name)); err == nil && info.IsDir() || strings.HasSuffix(request.Name, "/") {
		return path.Join(name, path.Base(usual)), nil
	}
	if path.Ext(name) != ".gd" {
		return "", fmt.Errorf("--name must be a folder or end in .gd, such as %s", usual)
	}
	return name, nil
}

// create returns what removes the file again, with the folders that were made for it.
func create(file, source string) (undo func(), err error) {
	var made []string
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		made = append(made, dir)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return nil, err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	undo = func() {
		for _, name := range append([]string{file}, made...) {
			_ = os.Remove(name)
		}
	}
	_, err = out.WriteString(source)
	if err = errors.Join(err, out.Close()); err != nil {
		undo()
	}
	return undo, err
}

// checkItRuns asks discovery itself, since a draft that nothing runs would leave the gate green.
func checkItRuns(before *plan.Plan, name string) error {
	p, err := suites.Load(before.Root)
	if err != nil || slices.ContainsFunc(p.Suites, func(suite plan.Suite) bool { return suite.Path == name }) {
		return err
	}
	why := "Godot does not look in that folder"
	if at := slices.IndexFunc(p.LeftOut, func(left plan.LeftOut) bool { return left.Path == name }); at >= 0 {
		why, _, _ = strings.Cut(p.LeftOut[at].Why, ";")
	} else if p.Project.Has(name) {
		why = "its name or place is not that of a test"
	}
	return fmt.Errorf("nothing was written, because %s would not be run: %s; choose another path with --name, or change what is included", name, why)
}
