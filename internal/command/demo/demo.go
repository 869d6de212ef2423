// Package demo unpacks the example project and plants faults in it that the bare engine passes.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

// The suite that is added to the project, and the method that it calls by name.
const (
	Suite   = "tests/test_rungs.gd"
	OldName = "rung_count"
	NewName = "count_rungs"
)

//go:embed test_rungs.gd
var suiteSource []byte

// Unpack writes the example project into dir.
func Unpack(lab fs.FS, dir string) error {
	if err := os.CopyFS(dir, lab); err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, Suite), suiteSource, 0o644), WriteHud(dir, OldNode))
}

// Rename does what an editor's rename does: it changes the method and its calls, but no string.
func Rename(game *project.Project) error {
	for name, script := range game.Scripts {
		var renamed strings.Builder
		done := 0
		for _, place := range script.Tree().Occurrences(OldName) {
			renamed.WriteString(script.Source[done:place.Start] + NewName)
			done = int(place.End)
		}
		if done > 0 {
			if err := os.WriteFile(game.Abs(name), []byte(renamed.String()+script.Source[done:]), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// RunBare runs the suite with no gate, and returns what the engine printed and its exit code.
func RunBare(ctx context.Context, supervisor *proc.Supervisor, engine godot.Engine, dir string) (lines []string, exitCode int, err error) {
	env, err := godot.PrivateUserDir(filepath.Join(supervisor.Scratch(), "bare"))
	if err != nil {
		return nil, 0, err
	}
	var printed, complained []string
	collect := func(into *[]string) *text.Lines {
		return text.NewLines(func(line string, _ bool) {
			if line != "" && !strings.HasPrefix(line, "Godot Engine") {
				*into = append(*into, line)
			}
		})
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	ending, err := supervisor.Run(ctx, proc.Spec{
		Argv: engine.Headless(dir, "--script", Suite), Dir: dir, Env: append(engine.HeadlessEnviron(), env...),
		Stdout: collect(&printed), Stderr: collect(&complained),
	})
	return append(complained[:min(2, len(complained))], printed...), ending.Code, err
}
