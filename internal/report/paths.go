package report

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"gdgate/gates"
	"gdgate/internal/godot/scene"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/text"
)

// PathMapper turns the engine's names for files into paths from where the user stands.
type PathMapper struct {
	Base string
	// ProjectDir is the project that ran, and ShownDir the user's own, which differ for a private copy.
	ProjectDir, ShownDir string
	// Ignores, if set, is true for a file of the user's that git ignores.
	Ignores func(file string) bool
}

// MayQuote is false for a file of the project that git ignores. Such files hold keys, and reports are made to be shared.
func (p PathMapper) MayQuote(name string) bool {
	return p.Ignores == nil || !p.Ignores(filepath.Join(p.ShownDir, name))
}

// Path shows an absolute path or a res:// one.
func (p PathMapper) Path(path string) string {
	if rest, ok := strings.CutPrefix(path, "res://"); ok && p.ShownDir != "" {
		path = filepath.Join(p.ShownDir, rest)
	}
	if relative, err := filepath.Rel(p.Base, path); err == nil && filepath.IsAbs(path) {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Paths is Path for each.
func (p PathMapper) Paths(paths []string) []string {
	var shown []string
	for _, path := range paths {
		shown = append(shown, p.Path(path))
	}
	return shown
}

// Findings places findings, each with its line of source.
func (p PathMapper) Findings(findings []gates.Finding) []Finding {
	var placed []Finding
	scenes := map[string]*scene.File{}
	for _, f := range findings {
		if file, _, builtIn := strings.Cut(f.File, "::"); builtIn {
			f.File, f.Line = file, 0 // the line counts from the start of a script inside the file
		}
		source := p.source(f)
		if f.Rule != "" && f.Column == 0 {
			f.Column, f.EndColumn = columnsOf(source)
		}
		var also []Place
		for _, place := range f.Also {
			place.File = p.Path(place.File)
			also = append(also, place)
		}
		placed = append(placed, Finding{
			Reason: f.Reason, Message: f.Message, File: p.Path(f.File), Line: f.Line, Source: source, Hint: f.Hint, Repeats: f.Repeats,
			Backtrace: p.backtrace(f), Kind: f.Kind, Grade: f.Grade, Topic: f.Topic, Also: also, Setting: f.Setting,
			Rule: f.Rule, Column: f.Column, EndColumn: f.EndColumn, Node: p.node(f, scenes),
		})
	}
	return placed
}

// node reads each scene once, and only inside the project.
func (p PathMapper) node(finding gates.Finding, scenes map[string]*scene.File) string {
	name, readable := p.readable(finding)
	if !readable || filepath.Ext(name) != ".tscn" {
		return ""
	}
	if scenes[name] == nil {
		data, _ := files.Read(filepath.Join(p.ProjectDir, name), files.SourceLimit)
		scenes[name], _ = scene.Read(bytes.NewReader(data)) // memory can always be read
	}
	return scenes[name].NodeAt(finding.Line)
}

// columnsOf spans the text of a line, for a rule that knows no more than the line.
func columnsOf(line string) (start, end int) {
	words := strings.TrimSpace(line)
	if words == "" {
		return 0, 0
	}
	indent, _, _ := strings.Cut(line, words)
	start = 1 + utf8.RuneCountInString(indent)
	return start, start + utf8.RuneCountInString(words)
}

func (p PathMapper) backtrace(finding gates.Finding) (frames []Frame) {
	for _, frame := range finding.Backtrace {
		if file, _, builtIn := strings.Cut(frame.File, "::"); builtIn {
			frame.File, frame.Line = file, 0
		}
		frames = append(frames, Frame{Place{File: p.Path(frame.File), Line: frame.Line}, frame.Function})
	}
	return frames
}

// Excuses places excuses.
func (p PathMapper) Excuses(excuses []Excuse) (placed []Excuse) {
	for _, excuse := range excuses {
		excuse.File = p.Path(excuse.File)
		placed = append(placed, excuse)
	}
	return placed
}

// Controls places the logs of controls, and keeps a likely cause only for one that failed.
func (p PathMapper) Controls(controls []Control) []Control {
	for i := range controls {
		if controls[i].Log = p.Path(controls[i].Log); controls[i].AsPlanted {
			controls[i].Cause = ""
		}
	}
	return controls
}

// Rebased is a suite that is not red, with each path put through way.
func (s Suite) Rebased(way func(path string) string) Suite {
	move := func(paths ...*string) {
		for _, path := range paths {
			if *path != "" && !strings.Contains(*path, "://") {
				*path = way(*path)
			}
		}
	}
	move(&s.File, &s.Log)
	s.Artifacts, s.Tests, s.Excused, s.Warnings = slices.Clone(s.Artifacts), slices.Clone(s.Tests), slices.Clone(s.Excused), slices.Clone(s.Warnings)
	for i := range s.Artifacts {
		move(&s.Artifacts[i])
	}
	s.Pictures = slices.Clone(s.Pictures)
	for i := range s.Pictures {
		move(&s.Pictures[i].Baseline, &s.Pictures[i].Picture)
	}
	for i := range s.Tests {
		test := &s.Tests[i]
		move(&test.File)
		test.Steps = slices.Clone(test.Steps)
		for j := range test.Steps {
			move(&test.Steps[j].File)
		}
	}
	for i := range s.Excused {
		move(&s.Excused[i].File)
	}
	for i := range s.Warnings {
		warning := &s.Warnings[i]
		move(&warning.File)
		warning.Also, warning.Backtrace = slices.Clone(warning.Also), slices.Clone(warning.Backtrace)
		for j := range warning.Also {
			move(&warning.Also[j].File)
		}
		for j := range warning.Backtrace {
			move(&warning.Backtrace[j].File)
		}
	}
	return s
}

// readable is true only of a line inside the project, since a suite can print any path it likes.
func (p PathMapper) readable(finding gates.Finding) (name string, ok bool) {
	name, ok = strings.CutPrefix(finding.File, "res://")
	return name, ok && finding.Line >= 1 && filepath.IsLocal(name) && p.ProjectDir != "" && p.MayQuote(name)
}

func (p PathMapper) source(finding gates.Finding) string {
	name, readable := p.readable(finding)
	if !readable {
		return ""
	}
	data, _ := files.Read(filepath.Join(p.ProjectDir, name), files.SourceLimit)
	number := 0
	for line := range strings.Lines(string(data)) {
		if number++; number == finding.Line {
			return text.Shorten(strings.TrimRight(line, "\r\n"), 300)
		}
	}
	return ""
}
