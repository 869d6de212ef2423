package pack

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
)

const versionLimit = 30 * time.Second

// Program is a private copy of an editor or a template. Each looks for files beside its real self, so a symbolic link will not do.
type Program struct {
	once sync.Once
	copy string
}

// Runs makes the copy at its first call. It reports whether that starts, and is of the engine's release.
func (p *Program) Runs(ctx context.Context, supervisor *proc.Supervisor, engine godot.Engine, original string) bool {
	p.once.Do(func() {
		dir, err := os.MkdirTemp(supervisor.Scratch(), "program-")
		program := filepath.Join(dir, filepath.Base(original))
		if err != nil || files.Copy(original, program) != nil || os.Chmod(program, 0o755) != nil {
			return
		}
		ctx, cancel := context.WithTimeout(ctx, versionLimit)
		defer cancel()
		var said strings.Builder
		spec := proc.Spec{Argv: []string{program, "--version"}, Dir: dir, Env: engine.HeadlessEnviron(), Stdout: &said}
		if _, err := supervisor.Run(ctx, spec); err == nil && strings.Contains(said.String(), releaseName.FindString(engine.Version)) {
			p.copy = program
		}
	})
	return p.copy != ""
}

// Place gives the copy one more name, unless it has that one.
func (p *Program) Place(name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if err := os.Link(p.copy, name); err == nil || errors.Is(err, os.ErrExist) {
		return nil
	}
	return errors.Join(os.RemoveAll(name), files.Copy(p.copy, name)) // some file systems have no hard links
}
