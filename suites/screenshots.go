package suites

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/scenerun/screenshot"
)

const defaultWait = 100 * time.Millisecond

// variant is one way of showing a scene, such as a theme. The zero value is the scene as it is.
type variant struct {
	name string
	env  map[string]string
	args []string
}

// readScreenshots makes a suite of each scene in each variant. Its sizes share one engine.
func (r reader) readScreenshots(tables []*tomlfile.Table, listed []plan.Suite) []plan.Suite {
	taken := map[string]bool{}
	for _, suite := range listed {
		taken[suite.Name] = true
	}
	var planned []plan.Suite
	for _, table := range tables {
		common, variants := r.readShot(table), readVariants(table)
		for _, scene := range r.readScenes(table) {
			for _, look := range variants {
				suite := r.shotOf(common, scene, look)
				if taken[suite.Name] {
					table.Mistake("scenes", "a second suite is called %q; list each scene once, or give its variants different names", suite.Name)
				}
				taken[suite.Name] = true
				planned = append(planned, suite)
			}
		}
	}
	return planned
}

// readShot returns what all the suites of one table have in common. The project's verdict pattern
// is not among it, since the verdict is printed by gdgate's own script.
func (r reader) readShot(table *tomlfile.Table) plan.Suite {
	suite := plan.Suite{
		Args: table.Strings("args"), EngineArgs: table.Strings("engine_args"), Env: table.StringMap("env"),
		Timeout: table.Duration("timeout", 0), Tags: table.Strings("tags"), Serial: table.Bool("serial"), Display: true,
		Rules: gates.Rules{AllowErrors: r.plan.Rules.AllowErrors, IgnoreLines: r.plan.Rules.IgnoreLines},
		Shot:  &plan.Shot{Sizes: readSizes(table), Frames: max(1, int(table.Duration("wait", defaultWait).Seconds()*screenshot.FPS+0.5))},
	}
	suite.Comparison = readShotComparison(table)
	suite.Uncached = isUncached(table)
	checkEngineArgs(table, suite)
	tagDisplay(&suite)
	return suite
}

func (r reader) shotOf(suite plan.Suite, scene string, look variant) plan.Suite {
	suite.Name, suite.Path = strings.TrimSuffix("shot:"+scene+":"+look.name, ":"), scene
	suite.Args, suite.Env = slices.Concat(suite.Args, look.args), maps.Clone(suite.Env)
	maps.Copy(suite.Env, look.env)
	if !exists(r.plan.Project.Abs(scene)) {
		suite.Missing = fmt.Sprintf("%s is listed in %s but does not exist; restore it, or take it out of its [[screenshot]]", scene, plan.ConfigFile)
	}
	return suite
}

func (r reader) readScenes(table *tomlfile.Table) []string {
	patterns, game := r.globs(table, "scenes"), r.plan.Project
	switch {
	case len(patterns) == 0:
		table.Mistake("scenes", `name at least one scene, such as ["ui/menu.tscn"]`)
	case game == nil || game.Major() == 3:
		table.Mistake("scenes", "screenshots need a Godot 4 project; elsewhere, save pictures from a suite with `display = true`")
		return nil
	}
	var scenes []string
	for _, pattern := range patterns {
		matched := r.scenesMatching(pattern)
		if len(matched) == 0 {
			table.Mistake("scenes", "%q matches no scene of the project; correct it or remove it", pattern)
		}
		scenes = append(scenes, slices.DeleteFunc(matched, func(scene string) bool { return slices.Contains(scenes, scene) })...)
	}
	return scenes
}

// scenesMatching keeps a scene that is named outright although it is gone, so that the run is red.
func (r reader) scenesMatching(pattern string) []string {
	if namesOneScene(pattern) {
		return []string{pattern}
	}
	var scenes []string
	for _, file := range r.plan.Project.Files {
		if (plan.Suite{Path: file.Path}).IsScene() && (plan.Globs{pattern}).MatchFile(file) {
			scenes = append(scenes, file.Path)
		}
	}
	return scenes
}

func namesOneScene(pattern string) bool {
	return (plan.Suite{Path: pattern}).IsScene() && !strings.ContainsAny(pattern, "*?[{") && filepath.IsLocal(pattern)
}

func readSizes(table *tomlfile.Table) []plan.Size {
	var sizes []plan.Size
	for _, text := range table.Strings("sizes") {
		size, err := screenshot.ParseSize(text)
		if err != nil {
			table.Mistake("sizes", "%v", err)
		} else if slices.Contains(sizes, size) {
			table.Mistake("sizes", "%s is listed twice; remove one", size)
		}
		sizes = append(sizes, size)
	}
	if len(sizes) == 0 {
		return []plan.Size{screenshot.Desktop}
	}
	return sizes
}

var variantName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

func readVariants(table *tomlfile.Table) []variant {
	var variants []variant
	for _, entry := range table.Tables("variants") {
		look := variant{name: entry.String("name"), env: entry.StringMap("env"), args: entry.Strings("args")}
		if !variantName.MatchString(look.name) {
			entry.Mistake("name", `give the variant a name of letters, digits and dashes, such as "night"`)
		}
		variants = append(variants, look)
	}
	if len(variants) == 0 {
		return []variant{{}}
	}
	return variants
}
