package check

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// Classes is what the engine and the project's extensions have. If the engine does not tell, the table is
// empty, and the plants that need it are not found.
func (in Input) Classes() *classes.Table {
	if in.classes == nil {
		return &classes.Table{}
	}
	table, err := in.classes()
	if err != nil {
		return &classes.Table{}
	}
	return table
}

// EngineIsOlder reports whether the project was saved by a later engine, so that what this one lacks may only be new.
func (in Input) EngineIsOlder() bool { return in.Plan.Project.Minor() > in.Executor.Engine.Minor }

func readClasses(ctx context.Context, r executor.Executor, game *project.Project) (*classes.Table, error) {
	dir, err := r.NewUserDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	// An empty project runs nothing of the user's, so it needs no copy and no confinement.
	bare := executor.Executor{Supervisor: r.Supervisor, Pool: r.Pool, Engine: r.Engine, ProjectDir: dir, Out: r.Out, Timeout: r.Timeout}
	start := func(script string, args ...string) (string, error) { return stderrOf(ctx, bare, script, args) }
	table, err := classes.Load(r.Engine, dir, start)
	hasExtension := slices.ContainsFunc(game.Files, func(file tree.File) bool { return project.Ext(file.Path) == ".gdextension" })
	if err != nil || !hasExtension {
		return table, err
	}
	script, err := table.WriteLister(r.Engine, dir)
	if err != nil {
		return nil, err
	}
	listed, _ := executor.Reuse(r, executor.Work{Name: executor.Checks + classesLog}, func(r executor.Executor) (listed string, keep bool) {
		listed, err = stderrOf(ctx, r, script, nil)
		return listed, err == nil && classes.IsWhole(listed)
	})
	if err != nil {
		return nil, err
	}
	return table.With(listed)
}

const classesLog = "_classes"

func stderrOf(ctx context.Context, r executor.Executor, script string, args []string) (string, error) {
	spec, cleanUp, err := r.Prepare(executor.Job{Suite: plan.Suite{Path: script, EngineArgs: args}}, "")
	if err != nil {
		return "", err
	}
	defer cleanUp()
	var stderr strings.Builder
	log := files.CreateLog(r.LogPath(classesLog + strings.Join(args, "")))
	defer log.Close()
	spec.Stdout, spec.Stderr = log.Stream(nil), io.MultiWriter(&stderr, log.Stream(nil))
	r.Pool.Do(ctx, func() {
		ctx, cancel := context.WithTimeout(ctx, max(r.Timeout, PlantLimit))
		defer cancel()
		_, err = r.Supervisor.Run(ctx, spec) // the script ends its own process, so only what it printed counts
	})
	return stderr.String(), err
}

// causeOf blames the engine for a plant that was not found, if it did not list its classes.
func (in Input) causeOf(plant Plant) string {
	if !plant.NeedsClasses {
		return plant.Cause
	}
	if _, err := in.classes(); err != nil {
		return fmt.Sprintf("gdgate could not read the engine's classes (%v). A launcher may drop stderr, or the engine may not start.", err)
	}
	return plant.Cause
}
