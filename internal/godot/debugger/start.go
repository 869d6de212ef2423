package debugger

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
)

// The engine takes commands only while it is stopped, and not all breakpoints fit on its command line.
// So that has at least every line with which a process can begin, and the first stop sets the rest.

func commandLineRoom() int {
	if runtime.GOOS == "windows" {
		return 20 << 10
	}
	return 120 << 10
}

// earlyPlaces covers what runs as scripts and resources are loaded, and the autoloads.
func (r *Recorder) earlyPlaces() (places []Place) {
	var roots []string
	for _, script := range r.game.AllScripts() {
		if strings.Contains(script.Source, "static var") || strings.Contains(script.Source, "_static_init") {
			places = append(places, placesIn(SourceOf(r.game, script), newTarget(r.game, script).onLoad)...)
		}
		if strings.HasPrefix(r.game.NativeBase(script), "Resource") && !project.InTestFramework(script.Path) {
			roots = append(roots, script.Path)
		}
	}
	for name := range r.game.Resources {
		if project.Ext(name) != ".tscn" && !project.InTestFramework(name) {
			roots = append(roots, name)
		}
	}
	roots = slices.AppendSeq(roots, maps.Values(r.game.Autoloads()))
	slices.Sort(roots)
	return append(places, r.doorsFrom(roots)...)
}

// doorsFrom lists the doors of these files' scripts, and of those in the scenes and resources that they hold.
func (r *Recorder) doorsFrom(names []string) (places []Place) {
	visited := map[string]bool{}
	for i := 0; i < len(names); i++ {
		name := names[i]
		if visited[name] {
			continue
		}
		visited[name] = true
		if script := r.game.Scripts[name]; script != nil {
			places = append(places, r.doorsOf(r.game.Lineage(script))...)
		} else if resource := r.game.Resources[name]; resource != nil {
			for _, script := range resource.Scripts {
				places = append(places, r.doorsOf(r.game.Lineage(script))...)
			}
			for _, reference := range resource.References {
				names = append(names, r.game.Resolve(name, reference.To))
			}
		}
	}
	return places
}

func (r *Recorder) doorsOf(scripts []*project.Script) (places []Place) {
	for _, script := range scripts {
		source := SourceOf(r.game, script)
		t := r.targets[source]
		if t == nil {
			t = newTarget(r.game, script)
		}
		places = append(places, placesIn(source, t.doors)...)
	}
	return places
}

// startsOf finds the script or the scene that a command line runs. A smoke run has a scene, and then a script.
func (r *Recorder) startsOf(argv []string) (places []Place) {
	for _, word := range argv {
		if name, inProject := strings.CutPrefix(word, "res://"); inProject {
			if places = append(places, r.doorsFrom([]string{name})...); len(places) > 0 && project.Ext(name) == ".gd" {
				return places
			}
		} else if filepath.IsAbs(word) && project.Ext(word) == ".gd" {
			source, _ := files.Read(word, files.SourceLimit) // the engine says if it is missing
			return append(places, r.doorsOf(r.game.Lineage(project.NewScript(pathFor(argv, word), string(source), 0)))...)
		}
	}
	return places
}

// pathFor is the engine's name for a script in the temporary folder, which may lie in the project that argv opens.
func pathFor(argv []string, script string) string {
	if at := slices.Index(argv, "--path"); at >= 0 {
		if way, inside := files.Within(argv[at+1], script); inside {
			return way
		}
	}
	return filepath.ToSlash(script)
}

// commandLine is the value of -b.
type commandLine struct {
	words []string
	size  int
	has   Record
}

func (c *commandLine) add(place Place, room int) (fits bool) {
	if c.has[place] {
		return true
	}
	word := strings.ReplaceAll(place.String(), " ", "%20")
	if c.size+len(word) >= room || strings.Contains(place.Source, ",") {
		return false
	}
	c.words, c.size, c.has[place] = append(c.words, word), c.size+len(word)+1, true
	return true
}

// requiredPlaces is the breakpoints that cannot wait for the first stop.
func (r *Recorder) requiredPlaces(argv []string) (*commandLine, error) {
	line := &commandLine{has: Record{}}
	for _, place := range slices.Concat(r.startsOf(argv), r.early) {
		if !line.add(place, r.room) {
			return nil, fmt.Errorf("coverage must name %s on Godot's command line, which takes no path with a comma and at most %d KiB; rename or move the file",
				place.Source, r.room>>10)
		}
	}
	for _, source := range r.Slow() {
		for _, place := range placesIn(source, r.targets[source].lines()) {
			if !line.add(place, r.room) {
				return nil, fmt.Errorf("coverage cannot watch %s: Godot's debugger takes a path with a space only on its command line, "+
					"with no comma and up to %d KiB in all; rename it, or add it to [cover] exclude", source, r.room>>10)
			}
		}
	}
	return line, nil
}
