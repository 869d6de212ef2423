package plan

import (
	"fmt"
	"slices"
	"strings"
)

// TestSeparator stands between a suite and one of its tests in a filter.
const TestSeparator = "::"

// choice maps the name of each chosen suite to its chosen tests, or to nil for all of them.
type choice map[string][]string

// add takes in one filter. A suite that any filter chooses whole stays whole.
func (c choice) add(p *Plan, filter, from string) error {
	names, test := p.matching(filter, from), ""
	if suite, after, single := strings.Cut(filter, TestSeparator); single && len(names) == 0 {
		if names, test = p.matching(suite, from), after; len(names) > 0 {
			names = slices.DeleteFunc(names, func(name string) bool { return !p.hasTest(name, test) })
			if len(names) == 0 {
				return fmt.Errorf("no GUT or gdUnit4 suite that matches %q has a test called %q; give the whole name of its function", suite, test)
			}
		}
	}
	if len(names) == 0 {
		return fmt.Errorf("no suite matches %q; `gdgate list` shows their names", filter)
	}
	for _, name := range names {
		if tests, chosen := c[name]; test == "" {
			c[name] = nil
		} else if !chosen || tests != nil {
			c[name] = append(tests, test)
		}
	}
	return nil
}

func (p *Plan) hasTest(name, test string) bool {
	return slices.ContainsFunc(p.Suites, func(suite Suite) bool {
		return suite.Name == name && slices.ContainsFunc(suite.TestNames(), func(full string) bool { return full == test || bareName(full) == test })
	})
}

// bareName is a test's name without its inner class.
func bareName(full string) string { return full[strings.LastIndexByte(full, '.')+1:] }
