// Package plan holds what a run is to do. Package suites makes it; everything later only reads it.
package plan

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"gdgate/gates"
	"gdgate/internal/framework"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan/pins"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// The files that users keep beside each other in Root.
const (
	ConfigFile = "gdgate.toml"
	LockFile   = "gdgate.lock"
)

// ReadOwnFiles returns the text of each of those files. One that cannot be read is empty.
func ReadOwnFiles(root string) map[string]string {
	texts := map[string]string{}
	for _, name := range []string{ConfigFile, LockFile} {
		data, _ := files.Read(filepath.Join(root, name), files.LockLimit)
		texts[name] = string(data)
	}
	return texts
}

// CeilingFile marks a folder at which the search upward for a project ends.
const CeilingFile = ".gdgate-ceiling"

// ErrNoProject starts the error of a search that found nothing.
var ErrNoProject = fmt.Errorf("no %s or %s", project.File, ConfigFile)

// Plan is the configuration and discovery of one project.
type Plan struct {
	// Root holds gdgate.toml, gdgate.lock and .gdgate/. Commands run there.
	Root string
	// Project is nil when every suite is a plain command.
	Project *project.Project
	// Configured means that there is a gdgate.toml.
	Configured bool
	// OwnFiles is ReadOwnFiles from just before the plan was made.
	OwnFiles  map[string]string
	Workspace Workspace

	Godot         string
	Timeout       time.Duration
	ImportTimeout time.Duration
	Strict        bool
	// Warnings overrides Strict for some kinds.
	Warnings map[gates.Kind]Level
	// PinnedFindings are excused. With PinsAll, so is every other that could be pinned; with PinsLeftovers, every leftover.
	PinnedFindings         pins.Findings
	PinsAll, PinsLeftovers bool
	// Rules is what the top of the configuration says. Each suite's own start as a copy.
	Rules  gates.Rules
	Check  Check
	Layers []Layer
	// NoSmoke matches the scenes that a folder or glob never chooses for a smoke run.
	NoSmoke Globs
	Cover   Cover
	// Mutate is what the suites may do when they run on changed code.
	Mutate Allowance
	// CacheEnv names the environment variables on which results depend.
	CacheEnv []string
	// StagedCopy matches files, relative to Root, that git ignores but the engine needs.
	StagedCopy []string

	// Barren has the assets of which the import made nothing. It is known once the project is imported.
	Barren []importer.Barren
	// GameOnly leaves the tests and their frameworks out of the checks, and out of the run.
	GameOnly bool
	// FrameworkFault says why a test framework's settings cannot be read. It refuses every run but one of the game alone.
	FrameworkFault error

	// Addons has the test frameworks that are installed, or that a script extends.
	Addons   []*framework.Use
	Suites   []Suite
	Controls []Control
	LeftOut  []LeftOut
	// Exclude matches the files that the user has said are no suites.
	Exclude Globs
	// Notes is what discovery has to tell, such as a setting of a framework that is overridden.
	Notes []string
}

// Workspace describes a plan whose files are a copy of the user's. The zero value is the working tree.
type Workspace struct {
	// UserRoot is the folder for which Root stands. Findings and logs go by it.
	UserRoot string
	// Private, if set, is the temporary folder that holds the copy, whose code may be changed.
	Private string
	// Out, if set, takes the logs and artifacts, which must outlast a temporary copy.
	Out string
	// Surroundings identifies the files outside the root on which a cached green also depends.
	Surroundings string
	// AfterImport, if set, is given the absolute paths of what an import wrote, before any suite starts.
	AfterImport func(written []string)
}

// UserRoot is the root as the user knows it.
func (p *Plan) UserRoot() string { return cmp.Or(p.Workspace.UserRoot, p.Root) }

// UserProjectDir is the project's folder as the user knows it.
func (p *Plan) UserProjectDir() string {
	way, err := filepath.Rel(p.Root, p.Project.Dir)
	if err != nil {
		return p.Project.Dir
	}
	return filepath.Join(p.UserRoot(), way)
}

// Check is the configuration of the type-check.
type Check struct {
	Addons  bool
	Exclude Globs
	Command []string
	// Files, if there are any, are those of the project on which to report, with what they can break.
	Files []string
}

// Checked returns a test for whether the checks cover a file. They always cover a suite, and a file that was named.
func (p *Plan) Checked() func(name string) bool {
	suites := map[string]bool{}
	for _, suite := range p.Suites {
		suites[suite.Path] = suites[suite.Path] || !p.GameOnly || suite.Traits().NeedsOnlyGame
	}
	for _, name := range p.Check.Files {
		suites[name] = true
	}
	isLeftOut := func(string) bool { return false }
	if p.GameOnly {
		isLeftOut = p.testFiles()
	}
	return func(name string) bool {
		return suites[name] || !isLeftOut(name) && !p.Check.Exclude.Match(name) && (p.Check.Addons || !project.InAddons(name))
	}
}

func (p *Plan) testFiles() func(name string) bool {
	sides, ofFrameworks := SidesOf(p), map[string]bool{}
	for _, use := range p.Addons {
		for _, name := range use.Files {
			ofFrameworks[name] = true
		}
	}
	return func(name string) bool { return ofFrameworks[name] || sides.Tests(p.Project.Abs(name)) }
}

// Suite is one process to run and judge: a script or scene if it has a Path, else a Command.
type Suite struct {
	Name string
	// Path is relative to the project. Planted files have an absolute one.
	Path    string
	Command []string
	// Missing says why a listed or pinned suite cannot run, or is "".
	Missing string
	// Vanished means that only gdgate.lock still knows the suite.
	Vanished bool
	// Framework is nil unless Path is a test file of GUT or gdUnit4. Only names the tests that a filter chose of it.
	Framework *framework.File
	Only      []string
	// Kit is nil unless the suite extends the kit, whose tests Only can name too.
	Kit *Kit

	Args, EngineArgs []string
	Env              map[string]string
	// Timeout is zero unless the suite has a limit of its own.
	Timeout  time.Duration
	Rules    gates.Rules
	Tags     []string
	Serial   bool
	Display  bool
	FixedFPS int
	// Uncached means that its result depends on more than files, and is never reused.
	Uncached bool
	// UserDir names a user:// that suites share. They run one after another, in the plan's order.
	UserDir string
	// GameLog, unless it is nil, matches lines that only the game's code prints, and that are thus no verdict.
	GameLog *regexp.Regexp
	// Shot is nil unless the suite is a screenshot of the scene at Path.
	Shot *Shot
	// Comparison is nil unless the pictures of a screenshot, or of the kit's check_picture, are compared.
	Comparison *Comparison
	// Smoke is nil unless the suite is a smoke run of the scene at Path.
	Smoke *Smoke
	// Export is nil unless that smoke run is of an exported game.
	Export *Export
	// Allowed counts where the suite is confined.
	Allowed Allowance
}

// IsScene reports whether the engine runs the suite as a scene rather than as its main loop.
func (s Suite) IsScene() bool {
	return project.Ext(s.Path) == ".tscn" || project.Ext(s.Path) == ".scn"
}

// EnginePath is Path as the engine is given it.
func (s Suite) EnginePath() string {
	if filepath.IsAbs(s.Path) {
		return filepath.ToSlash(s.Path)
	}
	return "res://" + s.Path
}

// Control is a planted failure of the project's own.
type Control struct {
	Suite
	Reason gates.Reason
	// Match is text that its output must contain.
	Match string
}

// LeftOut is something that looks like a suite but does not run.
type LeftOut struct {
	Path, Why string
	// Warn means that the user may well think that it runs.
	Warn bool
}

// Globs are patterns in which ** crosses folders. A pattern that names a folder matches all within it.
type Globs []string

// Match reports whether any pattern matches the path.
func (g Globs) Match(name string) bool {
	for _, pattern := range g {
		if pattern == name || doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(path.Join(pattern, "**"), name) {
			return true
		}
	}
	return false
}

// MatchFile is Match for a listed file.
func (g Globs) MatchFile(file tree.File) bool { return g.Match(file.Path) }

// Invalid returns the first pattern that is malformed.
func (g Globs) Invalid() (string, bool) {
	for _, pattern := range g {
		if !doublestar.ValidatePattern(pattern) {
			return pattern, true
		}
	}
	return "", false
}

// Chains groups the suites that must run one after another, in order. Most chains hold one suite.
func Chains(suites []Suite) [][]Suite {
	var chains [][]Suite
	byUserDir := map[string]int{}
	for _, suite := range suites {
		if at, shared := byUserDir[suite.UserDir]; shared && suite.UserDir != "" {
			chains[at] = append(chains[at], suite)
			continue
		}
		byUserDir[suite.UserDir] = len(chains)
		chains = append(chains, []Suite{suite})
	}
	return chains
}

// ErrNoSuites explains a plan without suites.
func (p *Plan) ErrNoSuites() error {
	if p.FrameworkFault != nil {
		return p.FrameworkFault
	}
	var why strings.Builder
	for _, left := range p.LeftOut[:min(5, len(p.LeftOut))] {
		fmt.Fprintf(&why, "\n%s is left out: %s", left.Path, left.Why)
	}
	advice := "Add a script such as tests/test_rules.gd that extends SceneTree"
	for _, use := range p.Addons {
		for _, name := range use.Gone {
			fmt.Fprintf(&why, "\n%s is listed in %s but does not exist", name, use.Source)
		}
		if use.Unusable == "" && p.Project.Major() != 3 {
			advice = use.FirstTest()
		}
	}
	if p.Project != nil && p.Project.MainScene() != "" {
		how := "run `gdgate init`"
		if p.Configured {
			how = "add the line [[smoke]] to the end of " + ConfigFile
		}
		fmt.Fprintf(&why, "\nWith no test written, `gdgate smoke` runs the main scene and fails on any error. To make that a suite, %s.", how)
	}
	return fmt.Errorf("no suites in %s%s\n%s, or list a [[suite]] in %s", p.Root, why.String(), advice, ConfigFile)
}

// WithControls lists every suite and control of the plan, chosen or not.
func (p *Plan) WithControls() []Suite { return withControls(p.Suites, p.Controls) }

func withControls(suites []Suite, controls []Control) []Suite {
	all := append([]Suite{}, suites...)
	for _, control := range controls {
		all = append(all, control.Suite)
	}
	return all
}
