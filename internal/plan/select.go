package plan

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Selection narrows a run. The zero value selects everything.
type Selection struct {
	// Filters are paths, globs or parts of names. A suite needs to match one.
	Filters        []string
	Tags, SkipTags []string
	// Tests are parts of names, or globs. If there are any, only the tests that match one run.
	Tests []string
	// From is the folder against which a filter is read as a path.
	From string
}

// Select returns the suites to run. A filter or tag that matches nothing is an error, since it is
// most likely a slip.
func (p *Plan) Select(s Selection) ([]Suite, error) {
	if len(p.Suites) == 0 {
		return nil, p.ErrNoSuites()
	}
	chosen := choice{}
	for _, filter := range s.Filters {
		if err := chosen.add(p, filter, s.From); err != nil {
			return nil, err
		}
	}
	for _, tag := range s.Tags {
		if !slices.ContainsFunc(p.Suites, func(suite Suite) bool { return slices.Contains(suite.Tags, tag) }) {
			return nil, fmt.Errorf("no suite has the tag %q; `gdgate list` shows their tags", tag)
		}
	}
	wanted := func(suite Suite) bool {
		_, matched := chosen[suite.Name]
		return (len(s.Filters) == 0 || matched) && (len(s.Tags) == 0 || suite.hasAny(s.Tags)) && !suite.hasAny(s.SkipTags)
	}
	if !slices.ContainsFunc(p.Suites, wanted) {
		return nil, errors.New("the filters and tags together leave no suite; loosen them")
	}
	if len(s.Tests) > 0 {
		narrowed, err := chosen.narrow(p.suitesWith(wanted), s.Tests)
		if err != nil {
			return nil, err
		}
		chosen, wanted = narrowed, func(suite Suite) bool { return narrowed[suite.Name] != nil }
	}
	selected := Keep(p.Suites, wanted)
	for i := range selected {
		selected[i].Only = chosen[selected[i].Name]
	}
	return selected, nil
}

// Keep returns the wanted suites, and those that fill a shared user:// before them.
func Keep(suites []Suite, wanted func(Suite) bool) []Suite {
	var kept []Suite
	needed := map[string]bool{}
	for _, suite := range slices.Backward(suites) {
		if wanted(suite) || needed[suite.UserDir] {
			kept = append(kept, suite)
			needed[suite.UserDir] = suite.UserDir != ""
		}
	}
	slices.Reverse(kept)
	return kept
}

// ControlsFor returns the project's controls that a run of these suites must prove: all but those
// that belong to a suite which is left out.
func (p *Plan) ControlsFor(selected []Suite, s Selection) []Control {
	return slices.DeleteFunc(slices.Clone(p.Controls), func(control Control) bool {
		sameFile := func(suite Suite) bool { return suite.Path != "" && suite.Path == control.Path }
		return control.hasAny(s.SkipTags) || slices.ContainsFunc(p.Suites, sameFile) && !slices.ContainsFunc(selected, sameFile)
	})
}

func (s Suite) hasAny(tags []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(s.Tags, tag) })
}

// matching prefers a suite's exact name, so that the line printed to run one again runs only that one.
func (p *Plan) matching(filter, from string) []string {
	if slices.ContainsFunc(p.Suites, func(suite Suite) bool { return suite.Name == filter }) {
		return []string{filter}
	}
	filter = strings.ReplaceAll(strings.TrimPrefix(filter, "res://"), `\`, "/")
	// A filter such as . or ../unit is a path from where the user stands, and nothing else.
	onlyPath := strings.HasPrefix(filter+"/", "./") || strings.HasPrefix(filter+"/", "../")
	var globs Globs
	if !onlyPath {
		globs = Globs{path.Clean(filter), "**/" + filter}
	}
	if p.Project != nil {
		full := filter
		if !filepath.IsAbs(full) {
			full = filepath.Join(from, filter)
		}
		if relative, err := filepath.Rel(p.Project.Dir, full); err == nil {
			globs = append(globs, filepath.ToSlash(relative))
		}
	}
	var names []string
	for _, suite := range p.Suites {
		inName := !onlyPath && strings.Contains(strings.ToLower(suite.Name), strings.ToLower(filter))
		if inName || globs.Match(suite.Name) || suite.Path != "" && globs.Match(suite.Path) {
			names = append(names, suite.Name)
		}
	}
	return names
}
