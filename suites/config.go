package suites

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/framework"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/sys/files"
)

// config is the part of gdgate.toml that discovery still has to act on.
type config struct {
	include, exclude plan.Globs
	listed, shots    []plan.Suite
	smoke, exports   []plan.Suite
	frameworkFiles   map[string]*framework.File
}

// reader fills a plan from gdgate.toml.
type reader struct {
	plan *plan.Plan
}

func openConfig(root string) (*tomlfile.Table, error) {
	return tomlfile.Open(filepath.Join(root, plan.ConfigFile), files.ConfigLimit)
}

func readConfig(p *plan.Plan) (config, error) {
	p.Configured = exists(p.Root, plan.ConfigFile)
	top, err := openConfig(p.Root)
	if err != nil {
		return config{}, err
	}
	if dir := locateProject(p.Root, top); dir != "" {
		if p.Project, err = project.Load(dir); err != nil {
			return config{}, err
		}
	}
	r := reader{p}
	r.readGeneral(top)
	r.readCheck(top.Table("check"))
	r.readWarnings(top.Table("warnings"))
	c := config{include: r.globs(top, "include"), exclude: r.globs(top, "exclude"), listed: r.readSuites(top.Tables("suite"))}
	p.Exclude = c.exclude
	c.shots = r.readScreenshots(top.Tables("screenshot"), c.listed)
	c.smoke = r.readSmoke(top.Tables("smoke"), c)
	c.exports = r.readExports(top.Tables("export"))
	for _, table := range top.Tables("control") {
		p.Controls = append(p.Controls, r.readControl(table))
	}
	p.Mutate = r.readAllowance(top.Table("mutate"))
	r.readCover(top.Table("cover"))
	r.readLayers(top.Tables("layer"))
	r.checkInclude(top, c.include)
	return c, top.Mistakes()
}

// locateProject returns the folder of project.godot, or "" if there is none.
func locateProject(root string, top *tomlfile.Table) string {
	if named := top.String("project"); named != "" {
		dir := strings.TrimSuffix(slashes(named), project.File)
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(root, dir)
		}
		if !exists(dir, project.File) {
			top.Mistake("project", "there is no %s in %s; name the folder that holds it", project.File, dir)
			return ""
		}
		return filepath.Clean(dir)
	}
	if exists(root, project.File) {
		return root
	}
	dir, err := onlyBelow(root, project.File)
	if err != nil {
		top.Mistake("project", "%v", err)
	}
	return dir
}

func (r reader) readGeneral(top *tomlfile.Table) {
	p := r.plan
	if p.Godot = slashes(top.String("godot")); strings.Contains(p.Godot, "/") && !filepath.IsAbs(p.Godot) && !strings.HasPrefix(p.Godot, "~/") {
		p.Godot = filepath.Join(p.Root, p.Godot)
	}
	p.Timeout = top.Duration("timeout", p.Timeout)
	p.ImportTimeout = top.Duration("import_timeout", p.ImportTimeout)
	p.Strict = top.Bool("strict")
	p.Rules.AllowErrors = top.Strings("allow_errors")
	if slices.ContainsFunc(p.Rules.AllowErrors, func(text string) bool { return strings.TrimSpace(text) == "" }) {
		top.Mistake("allow_errors", "an empty text would allow every error; give a part of the message")
	}
	readLineRules(top, &p.Rules)
	p.CacheEnv = top.Table("cache").Strings("env")
	for _, pattern := range top.Table("staged").Strings("copy") {
		if rest, ok := strings.CutPrefix(pattern, "res://"); ok && p.Project != nil {
			pattern, _ = filepath.Rel(p.Root, p.Project.Abs(rest))
		}
		p.StagedCopy = append(p.StagedCopy, slashes(pattern))
	}
}

func (r reader) readCheck(table *tomlfile.Table) {
	r.plan.Check = plan.Check{Addons: table.Bool("addons"), Exclude: r.globs(table, "exclude"), Command: readCommand(table)}
}

func (r reader) readWarnings(table *tomlfile.Table) {
	r.plan.Warnings = map[gates.Kind]plan.Level{}
	for kind := range plan.WarningKinds {
		if key := string(kind); table.Has(key) {
			level := plan.Level(table.String(key))
			if r.plan.Warnings[kind] = level; level != plan.Error && level != plan.Warn && level != plan.Off {
				table.Mistake(key, `must be "error", "warn" or "off"`)
			}
		}
	}
}

func (r reader) globs(table *tomlfile.Table, key string) plan.Globs {
	var globs plan.Globs
	for _, pattern := range table.Strings(key) {
		globs = append(globs, r.projectPath(pattern))
	}
	if bad, found := globs.Invalid(); found {
		table.Mistake(key, "%q is not a valid pattern; close its brackets", bad)
	}
	return globs
}

// checkInclude refuses a pattern that matches nothing: its suites would be gone without a word.
func (r reader) checkInclude(top *tomlfile.Table, include plan.Globs) {
	for _, pattern := range include {
		if r.plan.Project == nil || !slices.ContainsFunc(r.plan.Project.Files, plan.Globs{pattern}.MatchFile) {
			top.Mistake("include", "%q matches no file of the project; correct it or remove it", pattern)
		}
	}
}

// projectPath reads a path as relative to the project. One that starts with the way from
// gdgate.toml to the project is taken as relative to gdgate.toml.
func (r reader) projectPath(given string) string {
	name, explicit := strings.CutPrefix(slashes(given), "res://")
	name = path.Clean(name)
	game := r.plan.Project
	if game == nil || explicit {
		return name
	}
	if filepath.IsAbs(name) {
		if inside, err := filepath.Rel(game.Dir, name); err == nil {
			return filepath.ToSlash(inside)
		}
	}
	way, _ := filepath.Rel(r.plan.Root, game.Dir)
	if rest, ok := strings.CutPrefix(name, filepath.ToSlash(way)+"/"); ok && !exists(game.Dir, way) {
		return rest
	}
	return name
}

func slashes(path string) string { return strings.ReplaceAll(path, `\`, "/") }
