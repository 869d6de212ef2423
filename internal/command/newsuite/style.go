package newsuite

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"gdgate/internal/framework"
	"gdgate/internal/plan"
)

// style is how a project writes its suites. A plain suite has no Base.
type style struct {
	framework.Draft
	name string
	// unusable says why its framework cannot run, or is "".
	unusable string
	// folders counts the suites of this style in each.
	folders map[string]int
	suites  int
	// loadsLate means that the suite is compiled before the autoloads, and so may preload nothing that names one.
	loadsLate bool
	godot3    bool
}

// styleOf takes the framework or kit that has the most suites, or else one that is installed.
func styleOf(p *plan.Plan) (style, error) {
	game := p.Project
	var styles []style
	if game.Major() != 3 {
		for _, use := range p.Addons {
			s := style{Draft: use.Draft(), name: use.Name, unusable: use.Unusable}
			s = s.among(p, s.isLibraryOf)
			if s.suites > 0 || s.unusable == "" {
				styles = append(styles, s)
			}
		}
		if game.Has(plan.KitSuite) {
			s := kitStyle(p)
			styles = append(styles, s.among(p, s.isLibraryOf))
		}
	}
	if len(styles) == 0 {
		return plainStyle(p).among(p, func(suite plan.Suite) bool { return !suite.Traits().OfGame }), nil
	}
	best := slices.MaxFunc(styles, func(a, b style) int { return a.suites - b.suites })
	if best.unusable != "" {
		return best, errors.New(best.unusable)
	}
	return best, nil
}

func plainStyle(p *plan.Plan) style {
	folder := "tests"
	if len(p.Project.Under("tests/")) == 0 && len(p.Project.Under("test/")) > 0 {
		folder = "test"
	}
	return style{name: "plain GDScript", loadsLate: true, godot3: p.Project.Major() == 3, Draft: framework.Draft{
		Example: folder + "/test_rules.gd", Fail: "check(false, %s)", Equal: `check(%s == expected, "what should hold")`,
		Make: "%s", Add: "%s # add it to root, and free it at the end",
	}}
}

func kitStyle(p *plan.Plan) style {
	s := plainStyle(p)
	s.name, s.Base, s.Equal = plan.KitName, quote("res://"+plan.KitSuite), `check_equal(%s, expected, "what should hold")`
	if p.Project.Has(plan.KitLauncher) {
		s.loadsLate, s.Add = false, "add_scene(%s)"
	}
	return s
}

func (s style) isLibraryOf(suite plan.Suite) bool { return suite.Traits().Library == s.name }

func (s style) among(p *plan.Plan, has func(plan.Suite) bool) style {
	s.folders = map[string]int{}
	for _, suite := range p.Suites {
		if suite.Path != "" && has(suite) {
			s.folders[path.Dir(suite.Path)]++
			s.suites++
		}
	}
	return s
}

// pathFor is beside most of the other suites, and named as the framework wants.
func (s style) pathFor(of subject) string {
	folder, file := path.Split(cmp.Or(s.Example, "test/test_rules.gd"))
	if s.suites > 0 {
		folder = slices.MaxFunc(slices.Sorted(maps.Keys(s.folders)), func(a, b string) int { return s.folders[a] - s.folders[b] })
	}
	return path.Join(folder, strings.Replace(file, "rules", stemOf(of.path), 1))
}
