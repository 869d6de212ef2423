package plan

import "slices"

// TestNames lists the tests that a filter can choose one by one, as "test_x" or "Inner.test_x".
func (s Suite) TestNames() []string {
	var names []string
	if s.Framework != nil {
		for _, test := range s.Framework.Tests {
			if !slices.Contains(names, test.FullName()) { // a script may override an inherited test
				names = append(names, test.FullName())
			}
		}
	}
	if s.Kit != nil {
		for _, test := range s.Kit.Tests {
			names = append(names, test.Name)
		}
	}
	return names
}
