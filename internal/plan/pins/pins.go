// Package pins reads and writes gdgate.lock, which pins each suite's verdict and number of checks, and the findings that are known.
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

// version is the one that is written. Version 1 differs only in having no findings.
const version = 2

// Lock is the whole file.
type Lock struct {
	Suites   Pins
	Findings Findings
}

// Pin is what a suite must go on doing.
type Pin struct {
	Checks  int
	Verdict string
}

// Pins are keyed by suite name.
type Pins map[string]Pin

// Names is sorted.
func (p Pins) Names() []string { return slices.Sorted(maps.Keys(p)) }

// ReadLock returns no pins if there is no file.
func ReadLock(path string) (Lock, error) {
	top, err := tomlfile.Open(path, files.LockLimit)
	if _, statErr := os.Lstat(path); err == nil && statErr != nil {
		return Lock{Suites: Pins{}}, nil // no file, no pins
	}
	var lock Lock
	if err == nil {
		lock, err = parse(top)
	}
	if err != nil {
		return Lock{}, fmt.Errorf("%w\nRestore %s from version control, or delete it and run `gdgate pin`", err, filepath.Base(path))
	}
	return lock, nil
}

func parse(top *tomlfile.Table) (Lock, error) {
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
	findings := parseFindings(top.Tables("finding"))
	return Lock{pins, findings}, top.Mistakes()
}

// Format gives each suite one line, with a blank line between, so that git merges changes to neighbours.
func (l Lock) Format() []byte {
	p := l.Suites
	var text strings.Builder
	fmt.Fprintf(&text, "# Written by `gdgate pin`. Commit it.\nversion = %d\n\n[suites]\n", version)
	for _, name := range p.Names() {
		fmt.Fprintf(&text, "\n%s = { checks = %d, verdict = %s }\n", tomlfile.Quote(name), p[name].Checks, tomlfile.Quote(p[name].Verdict))
	}
	return []byte(text.String() + l.Findings.format())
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
