package pack

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
)

// Exporter makes the packs of one project. The editor works in a private copy, since its plugins write where they see fit.
type Exporter struct {
	Supervisor *proc.Supervisor
	Engine     godot.Engine
	Guard      *guard.Guard
	Copies     *guard.Copies
	Project    *project.Project
	Limit      time.Duration

	editor Program
	// hashing guards the file of sums.
	hashing sync.Mutex
}

// Made is how an export ended. The engine exits with 0 for a broken one too, so File has yet to be read.
type Made struct {
	File string
	// Reused means that an earlier run made the pack of the same inputs, so that there is no Process and no log.
	Reused  bool
	Process proc.Result
	// LastError is the last that the engine printed, or "".
	LastError string
}

// Export keeps the pack beside the private copies, for as long as its inputs are unchanged.
func (e *Exporter) Export(ctx context.Context, preset Preset, logPath string) (made Made, err error) {
	dir := filepath.Join(e.shelf(), state.Slug(preset.Name))
	made.File = filepath.Join(dir, "game.pck")
	if err := os.MkdirAll(e.shelf(), 0o700); err != nil {
		return made, err
	}
	inputs, note := e.inputs(), dir+".inputs"
	if last, _ := os.ReadFile(note); inputs != "" && string(last) == inputs && isSound(made.File) {
		made.Reused = true
		return made, nil
	}
	// No earlier pack may stand in for one that the engine fails to write.
	if err := errors.Join(os.RemoveAll(note), os.RemoveAll(dir), os.MkdirAll(dir, 0o700)); err != nil {
		return made, err
	}
	run := editorRun{Exporter: e, preset: preset, file: made.File, logPath: logPath}
	made.Process, err = run.boot(ctx)
	// A launcher has started the real editor, which is not self-contained.
	if err == nil && run.missedTemp && !run.sharesTemp {
		run.sharesTemp = true
		made.Process, err = run.boot(ctx)
	}
	made.LastError = run.lastError
	if err == nil && made.Process.Ending() == proc.Succeeded && inputs == e.inputs() {
		_ = files.Write(note, []byte(inputs)) // without it, the next run exports again
	}
	return made, err
}

func (e *Exporter) shelf() string { return filepath.Join(e.Copies.Store, "packs") }

func isSound(file string) bool {
	_, err := Read(file)
	return err == nil
}

// From Godot 4.4 an export passes through files of fixed names in the system's temporary folder, which no variable moves on Linux.
// Two exports would thus spoil each other, and a confined one could not write. A self-contained editor has a folder of its own.
const systemTemp = "/tmp"

// editorRun is one start of the editor.
type editorRun struct {
	*Exporter
	preset        Preset
	file, logPath string
	// sharesTemp means that it uses the system's temporary folder, and missedTemp that it was kept from doing so.
	sharesTemp, missedTemp bool
	lastError              string
}

func (r *editorRun) boot(ctx context.Context) (proc.Result, error) {
	terms := r.Guard.InForce()
	// As in an import, a launcher script is the user's own program, and may write where it likes.
	terms.Files = terms.Files && !r.Engine.IsScript()
	lent, err := r.Copies.Borrow(guard.ForExporting, terms.Files)
	if err != nil {
		return proc.Result{}, err
	}
	defer lent.Return()
	dir, err := os.MkdirTemp(r.Supervisor.Scratch(), "export-")
	if err != nil {
		return proc.Result{}, err
	}
	defer os.RemoveAll(dir)
	spec, err := r.spec(ctx, terms, lent, dir)
	if err != nil {
		return proc.Result{}, err
	}
	if r.sharesTemp {
		spec.LetWrite(systemTemp)
		release, err := state.Lock(ctx, filepath.Join(filepath.Dir(r.Copies.Store), "export.lock"), func() {})
		if err != nil {
			return proc.Result{}, err
		}
		defer release()
	}
	log := files.CreateLog(r.logPath)
	defer log.Close()
	spec.Stdout = log.Stream(nil)
	spec.Stderr = log.Stream(r.read)
	ctx, cancel := context.WithTimeout(ctx, r.Limit)
	defer cancel()
	return r.Supervisor.Run(ctx, spec)
}

func (r *editorRun) read(line string) {
	if message, isError := strings.CutPrefix(line, "ERROR: "); isError && !errorlog.MeansLeak(message) {
		r.lastError = message
		r.missedTemp = r.missedTemp || strings.Contains(message, "'"+systemTemp+"/tmpproject.binary'")
	}
}

// spec also settles whether the editor shares the system's temporary folder.
func (r *editorRun) spec(ctx context.Context, terms guard.Terms, lent *guard.Copy, dir string) (proc.Spec, error) {
	argv := r.Engine.Headless(lent.Dir, "--export-pack", r.preset.Name, r.file)
	spec := proc.Spec{Argv: argv, Dir: lent.Dir, Env: r.Engine.HeadlessEnviron()}
	// The editor keeps its manual in its cache, and takes a second to make that anew.
	cache := lent.Top + ".cache"
	// Without Blender, it would pass over the models that it has imported.
	err := errors.Join(terms.Confine(&spec, dir), r.Engine.LendConverters(dir), os.MkdirAll(cache, 0o700))
	spec.Env = append(spec.Env, "XDG_CACHE_HOME="+cache)
	spec.LetWrite(lent.Top, cache, filepath.Dir(r.file))
	if r.Engine.Major == 3 || r.Engine.Minor < 4 || runtime.GOOS == "windows" {
		return spec, err
	}
	program := filepath.Join(dir, "editor", "godot")
	canMove := !r.sharesTemp && runtime.GOOS == "linux" && !r.Engine.IsScript()
	r.sharesTemp = !canMove || !r.editor.Runs(ctx, r.Supervisor, r.Engine, r.Engine.Path)
	if r.sharesTemp {
		return spec, err
	}
	spec.Argv[0] = program
	return spec, errors.Join(err, r.editor.Place(program), r.contain(program, filepath.Join(dir, "config", "godot"), cache))
}

// contain makes an editor self-contained, with these folders for its settings and its cache.
func (r *editorRun) contain(program, settings, cache string) error {
	beside := filepath.Dir(program)
	err := errors.Join(files.Write(filepath.Join(beside, "._sc_"), nil),
		os.Symlink(settings, filepath.Join(beside, "editor_data")), os.Symlink(cache, filepath.Join(settings, "cache")))
	if original, _ := filepath.EvalSymlinks(r.Engine.Path); r.Engine.HasDotNet() {
		err = errors.Join(err, os.Symlink(filepath.Join(filepath.Dir(original), "GodotSharp"), filepath.Join(beside, "GodotSharp")))
	}
	return err
}
