// Package pins reads and writes gdgate.lock, which pins each suite's verdict and number of checks.
package pins

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/sys/files"
)

const version = 1

// Pin is what a suite must go on doing.
type Pin struct {
	Checks  int
	Verdict string
}

// Pins are keyed by suite name.
type Pins map[string]Pin

// Names is sorted.
func (p Pins) Names() []string { return slices.Sorted(maps.Keys(p)) }

// Read returns no pins if there is no file.
func Read(path string) (Pins, error) {
	top, err := tomlfile.Open(path, files.LockLimit)
	if _, statErr := os.Lstat(path); err == nil && statErr != nil {
		return Pins{}, nil // no file, no pins
	}
	var pins Pins
	if err == nil {
		pins, err = parse(top)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nRestore %s from version control, or delete it and run `gdgate pin`", err, filepath.Base(path))
	}
	return pins, nil
}

func parse(top *tomlfile.Table) (Pins, error) {
	if found := top.Count("version", 0); found > version {
		top.Mistake("version", "%d was written by a newer gdgate; upgrade", found)
	} else if found == 0 {
		top.Mistake("version", "is missing, so the file is damaged")
	}
	pins, suites := Pins{}, top.Table("suites")
	for _, name := range suites.Keys() {
		entry := suites.Table(name)
		if !entry.Has("checks") {
			entry.Mistake("checks", "is missing")
		}
		pins[name] = Pin{Checks: entry.AtLeast("checks", 0, 0), Verdict: entry.String("verdict")}
	}
	return pins, top.Mistakes()
}

// Format gives each suite one line, with a blank line between, so that git merges changes to neighbours.
func (p Pins) Format() []byte {
	var text strings.Builder
	fmt.Fprintf(&text, "# Written by `gdgate pin`. Commit it.\nversion = %d\n\n[suites]\n", version)
	for _, name := range p.Names() {
		fmt.Fprintf(&text, "\n%s = { checks = %d, verdict = %s }\n", tomlfile.Quote(name), p[name].Checks, tomlfile.Quote(p[name].Verdict))
	}
	return []byte(text.String())
}

// Fallen describes each way in which next demands less, or something else, than p.
func (p Pins) Fallen(next Pins) []string {
	var fallen []string
	for _, name := range p.Names() {
		old := p[name]
		pin, kept := next[name]
		if !kept {
			fallen = append(fallen, fmt.Sprintf("%s: removed, with its %d checks", name, old.Checks))
			continue
		}
		if pin.Checks < old.Checks {
			fallen = append(fallen, fmt.Sprintf("%s: checks fell from %d to %d", name, old.Checks, pin.Checks))
		}
		if pin.Verdict != old.Verdict && old.Verdict != "" {
			fallen = append(fallen, fmt.Sprintf("%s: verdict changed from %q to %q", name, old.Verdict, pin.Verdict))
		}
	}
	return fallen
}
