package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// TestSeparator stands between a suite and one of its tests in a filter.
const TestSeparator = "::"

// choice maps the name of each chosen suite to its chosen tests, or to nil for all of them.
type choice map[string][]string

// add takes in one filter. A suite that any filter chooses whole stays whole.
func (c choice) add(p *Plan, filter, from string) error {
	file, test, _ := strings.Cut(filter, TestSeparator)
	if len(p.matching(filter, from)) > 0 { // a suite's own name may have the separator
		file, test = filter, ""
	}
	suites, err := p.suitesFor(file, from)
	if err != nil {
		return err
	}
	if test == "" {
		for _, suite := range suites {
			c[suite.Name] = nil
		}
		return nil
	}
	found := false
	for _, suite := range suites {
		matched := slices.DeleteFunc(suite.TestNames(), func(name string) bool { return !isCalled(name, test) })
		if tests, chosen := c[suite.Name]; len(matched) > 0 && (!chosen || tests != nil) {
			c[suite.Name] = append(tests, slices.DeleteFunc(slices.Clone(matched), func(name string) bool { return slices.Contains(tests, name) })...)
		}
		found = found || len(matched) > 0
	}
	if !found {
		return fmt.Errorf("no suite that matches %q has a test called %q; %s", file, test, adviceOnTests(test, suites))
	}
	return nil
}

// narrow keeps, of these suites, only the tests that match a pattern of -k.
func (c choice) narrow(suites []Suite, patterns []string) (choice, error) {
	for i, suite := range suites {
		suites[i].Only = c[suite.Name]
	}
	narrowed := choice{}
	for _, pattern := range patterns {
		if !slices.ContainsFunc(suites, func(suite Suite) bool { return len(suite.testsLike(pattern)) > 0 }) {
			return nil, fmt.Errorf("no test matches -k %q; %s", pattern, adviceOnTests(pattern, suites))
		}
	}
	for _, suite := range suites {
		if tests := suite.testsLike(patterns...); len(tests) > 0 {
			narrowed[suite.Name] = tests
		}
	}
	return narrowed, nil
}

// ChosenTests is the tests that are to run, as far as they are known by name.
func (s Suite) ChosenTests() []string {
	if len(s.Only) > 0 {
		return slices.Clone(s.Only)
	}
	return s.TestNames()
}

// testsLike takes each pattern for a part of a name or for a glob, in any letter case.
func (s Suite) testsLike(patterns ...string) []string {
	return slices.DeleteFunc(s.ChosenTests(), func(name string) bool {
		return !slices.ContainsFunc(patterns, func(pattern string) bool {
			return isCalled(strings.ToLower(name), "*"+strings.ToLower(pattern)+"*")
		})
	})
}

func isCalled(full, glob string) bool {
	return doublestar.MatchUnvalidated(glob, full) || doublestar.MatchUnvalidated(glob, bareName(full))
}

// bareName is a test's name without its inner class.
func bareName(full string) string { return full[strings.LastIndexByte(full, '.')+1:] }

func adviceOnTests(wanted string, suites []Suite) string {
	var names []string
	for _, suite := range suites {
		names = append(names, suite.ChosenTests()...)
	}
	if len(names) == 0 {
		return "only suites of the kit, GUT and gdUnit4 have tests that can be chosen, so run the whole suite"
	}
	return "the nearest: " + nearest(wanted, names)
}
