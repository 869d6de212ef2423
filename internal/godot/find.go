// Package godot finds the engine and knows its command line.
package godot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

const (
	versionLimit = 30 * time.Second
	scriptLimit  = 16 << 10
)

// Engine is a Godot that has been started and has said what it is.
type Engine struct {
	Path, Version string
	Major, Minor  int
	// Source says how it was found.
	Source string
}

// HasDotNet reports whether the engine can run C#.
func (e Engine) HasDotNet() bool { return strings.Contains(e.Version, ".mono") }

// IsScript reports whether the engine is started through a launcher script.
func (e Engine) IsScript() bool {
	launcher, _ := files.Read(e.Path, scriptLimit)
	return strings.HasPrefix(string(launcher), "#!")
}

// Search is what decides which engine is used.
type Search struct {
	Flag, Configured string
	// From is the folder against which a relative Flag or variable is read.
	From string
	// Major is the version that the project needs, or 0 for any.
	Major int
}

// Find returns the first engine that is named, or else the first installed one that fits.
// A named engine that is missing or does not fit is never replaced by another.
func Find(ctx context.Context, supervisor *proc.Supervisor, search Search) (Engine, error) {
	for _, named := range [][2]string{
		{"--godot", search.Flag}, {"$GODOT", os.Getenv("GODOT")}, {"$GODOT_BIN", os.Getenv("GODOT_BIN")}, {"godot in gdgate.toml", search.Configured},
	} {
		if source, name := named[0], named[1]; name != "" {
			path, err := locate(name, search.From)
			if err != nil {
				return Engine{}, fmt.Errorf("the engine %s, named by %s, is not there or cannot be run; correct the path to the Godot executable", name, source)
			}
			return open(ctx, supervisor, path, source, search.Major)
		}
	}
	var unfit []error
	for _, candidate := range installed() {
		if path, err := locate(candidate, search.From); err == nil {
			engine, err := open(ctx, supervisor, path, "a search of PATH and the usual places", search.Major)
			if err == nil {
				return engine, nil
			}
			unfit = append(unfit, err)
		}
	}
	return Engine{}, errors.Join(append(unfit,
		errors.New("no Godot engine was found; name one with --godot or $GODOT, or get one with `gdgate engine install VERSION`"))...)
}

// installed lists where an engine may be, best first.
func installed() []string {
	home, _ := os.UserHomeDir()
	cache, _ := os.UserCacheDir()
	patterns := map[string][]string{
		"linux": {
			home + "/.local/bin/[Gg]odot*", home + "/Applications/Godot*", "/opt/[Gg]odot*/[Gg]odot*", "/snap/bin/godot*",
			home + "/.local/share/Steam/steamapps/common/Godot Engine/godot.*",
			"/var/lib/flatpak/exports/bin/org.godotengine.Godot",
		},
		"darwin": {
			"/Applications/Godot*.app", home + "/Applications/Godot*.app",
			home + "/Library/Application Support/Steam/steamapps/common/Godot Engine/Godot.app",
		},
		"windows": {
			os.Getenv("LOCALAPPDATA") + `\Microsoft\WinGet\Packages\GodotEngine*\Godot*.exe`, home + `\scoop\apps\godot\current\godot*.exe`,
			os.Getenv("ProgramFiles") + `\Godot*\Godot*.exe`,
			os.Getenv("ProgramFiles(x86)") + `\Steam\steamapps\common\Godot Engine\godot*.exe`,
		},
	}[runtime.GOOS]
	found := []string{"godot", "godot4", "godot3-server", "godot3"}
	for _, pattern := range append([]string{filepath.Join(cache, "gdgate", "engines", "[0-9]*", "Godot*")}, patterns...) {
		matches, _ := filepath.Glob(pattern)
		slices.SortFunc(matches, func(a, b string) int { return slices.Compare(numbersIn(b), numbersIn(a)) })
		found = append(found, matches...)
	}
	return found
}

var digits = regexp.MustCompile(`\d+`)

func numbersIn(text string) []int {
	var numbers []int
	for _, word := range digits.FindAllString(text, -1) {
		number, _ := strconv.Atoi(word)
		numbers = append(numbers, number)
	}
	return numbers
}

var versionLine = regexp.MustCompile(`^(\d)\.(\d+)\.\S+$`)

// askVersion returns the engine's last words on stderr, in brackets.
func (e *Engine) askVersion(ctx context.Context, supervisor *proc.Supervisor) (complaint string, err error) {
	if e.recallVersion() {
		return "", nil
	}
	identity := e.Identity()
	stdout := text.NewLines(func(line string, _ bool) { e.readVersion(line) })
	stderr := text.NewLines(func(line string, _ bool) {
		if line != "" {
			complaint = " (" + text.Shorten(line, 200) + ")"
		}
	})
	// Godot 3 can exit non-zero here, so only the text counts.
	_, err = supervisor.Run(ctx, proc.Spec{Argv: []string{e.Path, "--version"}, Dir: supervisor.Scratch(), Stdout: stdout, Stderr: stderr})
	stdout.Flush()
	stderr.Flush()
	e.keepVersion(identity)
	return complaint, err
}

func open(ctx context.Context, supervisor *proc.Supervisor, path, source string, major int) (Engine, error) {
	ctx, cancel := context.WithTimeout(ctx, versionLimit)
	defer cancel()
	engine := Engine{Path: path, Source: source}
	complaint, err := engine.askVersion(ctx, supervisor)
	switch {
	case err != nil:
		return Engine{}, fmt.Errorf("the engine %s, from %s, does not start: %w; name a Godot built for this system", path, source, err)
	case engine.Major != 3 && engine.Major != 4:
		return Engine{}, fmt.Errorf("%s, from %s, does not answer --version as Godot 3 or 4 does%s; name the Godot executable", path, source, complaint)
	case isFlatpak(engine):
		return Engine{}, fmt.Errorf("%s, from %s, is a Flatpak, whose sandbox hides gdgate's self-tests and would give suites your real user://; "+
			"run `gdgate engine install %s`, and name the path that it prints with --godot or $GODOT", path, source, releaseNumber.FindString(engine.Version))
	case major != 0 && major != engine.Major:
		return Engine{}, fmt.Errorf("project.godot is for Godot %d, but %s, from %s, is Godot %s; name a Godot %d engine with --godot or $GODOT",
			major, path, source, engine.Version, major)
	case lacksDisplay(ctx, supervisor, engine):
		return Engine{}, fmt.Errorf("%s, from %s, is Godot 3's desktop build, which needs a display even with no window; "+
			"start gdgate under xvfb-run, or name the headless build with --godot or $GODOT", path, source)
	}
	return engine, nil
}

var (
	releaseNumber = regexp.MustCompile(`^\d+(\.\d+)+`)
	flatpakRun    = regexp.MustCompile(`(?m)^[^#\n]*\bflatpak\s+run\b`)
)

// isFlatpak knows Flathub's build by its version, and any other by its launcher. From inside the sandbox all is well.
func isFlatpak(engine Engine) bool {
	launcher, _ := files.Read(engine.Path, scriptLimit)
	return os.Getenv("FLATPAK_ID") == "" && (strings.Contains(engine.Version, ".flathub") || flatpakRun.Match(launcher))
}

// lacksDisplay has to start the engine: no build says what it is, and a launcher may bring a display of its own.
func lacksDisplay(ctx context.Context, supervisor *proc.Supervisor, engine Engine) (lacks bool) {
	if engine.Major != 3 || runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" {
		return false
	}
	dir := filepath.Join(supervisor.Scratch(), "probe")
	env, _ := PrivateEditorDirs(dir)
	stderr := text.NewLines(func(line string, _ bool) { lacks = lacks || strings.Contains(line, "X11 Display is not available") })
	_, _ = supervisor.Run(ctx, proc.Spec{
		Argv: engine.Headless(dir, "--script", "absent.gd", "--quit"), Dir: dir, Env: append(Environ(), env...), Stderr: stderr,
	})
	return lacks
}
