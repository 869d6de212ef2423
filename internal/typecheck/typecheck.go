// Package typecheck has the engine load every script, scene, resource and shader of a project.
package typecheck

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/project"
	"gdgate/internal/rig"
)

const (
	// A list is split among cores once each part is worth a boot, and always before a boot grows large.
	minFilesPerBoot = 400
	maxFilesPerBoot = 2000
	// LogName is the log of the first boot.
	LogName        = "_typecheck"
	commandLogName = "_check-command"
)

// Result is the zero value if the type-check did not run to its end.
type Result struct {
	Finished                       bool
	Scripts, Resources, PassedOver int
	Findings, Warnings             []gates.Finding
	// Blind means that the engine did not flag the planted call to a method that is gone.
	Blind bool
	Log   string
}

// Run checks the whole project, taking its cores from the rig's pool.
func Run(ctx context.Context, r rig.Rig, p *plan.Plan) Result {
	var result Result
	var command []gates.Finding
	var work sync.WaitGroup
	if len(p.Check.Command) > 0 {
		work.Go(func() {
			r.Pool.Do(ctx, func() { command = Command(ctx, r, p.Check.Command, commandLogName, r.Timeout) })
		})
	}
	if p.Project != nil {
		result = newCheck(p).run(ctx, r)
		result.Log = r.LogPath(LogName)
	}
	work.Wait()
	if ctx.Err() != nil {
		return Result{}
	}
	result.Finished = true
	if len(command) > 0 && len(result.Findings) == 0 {
		result.Log = r.LogPath(commandLogName)
	}
	result.Findings = append(result.Findings, command...)
	result.Warnings = slices.DeleteFunc(result.Warnings, func(warning gates.Finding) bool {
		return slices.ContainsFunc(p.Rules.AllowErrors, func(text string) bool { return strings.Contains(warning.Message, text) })
	})
	if r.Strict {
		result.Findings, result.Warnings = append(result.Findings, result.Warnings...), nil
	}
	return result
}

// Files loads only the given files, named as the engine names them. The caller has made room in the pool.
func Files(ctx context.Context, r rig.Rig, logName string, limit time.Duration, files ...string) []gates.Finding {
	b := &boot{name: logName, files: files, limit: limit}
	trouble := b.run(ctx, r)
	// What the project prints as it starts says nothing about these files.
	findings, _ := judgeLoading(slices.DeleteFunc(b.errors, func(e placed) bool { return e.during == "" }))
	return Distinct(append(findings, trouble...))
}

type check struct {
	plan   *plan.Plan
	game   *project.Project
	suites map[string]bool
}

func newCheck(p *plan.Plan) check {
	c := check{plan: p, game: p.Project, suites: map[string]bool{}}
	for _, suite := range p.Suites {
		c.suites[suite.Path] = true
	}
	return c
}

// covers reports whether a file is checked. A suite always is.
func (c check) covers(name string) bool {
	return c.suites[name] || !c.plan.Check.Exclude.Match(name) && (c.plan.Check.Addons || !project.InAddons(name))
}

// list puts scenes and resources first: a script that preloads its own scene loads only that way round.
func (c check) list(result *Result) (all, withScripts []string) {
	var scripts []string
	for _, file := range c.game.Files {
		switch name, resource := file.Path, c.game.Resources[file.Path]; {
		case !project.IsCode(name):
		case !c.covers(name):
			result.PassedOver++
		case project.Ext(name) == ".gd":
			scripts = append(scripts, "res://"+name)
		default:
			all = append(all, "res://"+name)
			if resource != nil && len(resource.Scripts) > 0 {
				withScripts = append(withScripts, "res://"+name)
			}
		}
	}
	result.Scripts, result.Resources = len(scripts), len(all)
	return append(all, scripts...), append(withScripts, scripts...)
}

func (c check) run(ctx context.Context, r rig.Rig) Result {
	var result Result
	all, withScripts := c.list(&result)
	if len(all) == 0 {
		if slices.ContainsFunc(c.plan.Suites, func(s plan.Suite) bool { return s.Path != "" }) || len(c.plan.Suites) == 0 && len(c.plan.Check.Command) == 0 {
			result.Findings = []gates.Finding{{Reason: gates.Typecheck, Message: "there is no script, scene or resource to check", Hint: "Add one, or shorten [check] exclude."}}
		}
		return result
	}
	known := symbolsOf(c.game)
	boots := split(r, LogName, all)
	if r.Engine.Major > 3 {
		planted := filepath.ToSlash(filepath.Join(r.Supervisor.Scratch(), "planted_call.gd"))
		_ = os.WriteFile(planted, []byte(plantedCall), 0o644) // if this fails, the boot comes out blind
		for _, b := range split(r, LogName+"-calls", withScripts) {
			b.files, b.forCalls, b.keep = append([]string{planted}, b.files...), true, known.matters
			boots = append(boots, b)
		}
	}
	troubles := make([][]gates.Finding, len(boots))
	var work sync.WaitGroup
	for i, b := range boots {
		work.Go(func() { r.Pool.Do(ctx, func() { troubles[i] = b.run(ctx, r) }) })
	}
	result.Findings = c.scan(r)
	work.Wait()
	c.judge(&result, known, boots, troubles)
	return result
}

func (c check) judge(result *Result, known symbols, boots []*boot, troubles [][]gates.Finding) {
	var loading, calls []placed
	var loadTrouble, callTrouble []gates.Finding
	for i, b := range boots {
		if !b.forCalls {
			loading, loadTrouble = append(loading, b.errors...), append(loadTrouble, troubles[i]...)
			continue
		}
		calls, callTrouble = append(calls, b.errors...), append(callTrouble, troubles[i]...)
		result.Blind = result.Blind || b.done && !slices.ContainsFunc(b.errors, func(e placed) bool { return e.during == b.files[0] })
	}
	findings, warnings := judgeLoading(loading)
	findings = append(findings, loadTrouble...)
	// In a project that does not load, the boot for calls only echoes the first.
	if len(findings) == 0 {
		gone, unawaited := known.judgeCalls(calls, c.covers)
		findings, warnings = slices.Concat(gone, callTrouble), append(warnings, unawaited...)
	}
	for i := range findings {
		findings[i] = placeBuiltIn(c.game, findings[i])
	}
	result.Findings, result.Warnings = Distinct(append(result.Findings, findings...)), Distinct(warnings)
}

// scan makes the findings that come from reading the source. Muting is looked for in addons too:
// their code runs in the suites' processes all the same.
func (c check) scan(r rig.Rig) []gates.Finding {
	var findings []gates.Finding
	for _, script := range c.game.AllScripts() {
		if c.suites[script.Path] || !c.plan.Check.Exclude.Match(script.Path) {
			findings = append(findings, mutedBy(script)...)
		}
	}
	if r.Engine.Major == 3 {
		findings = append(findings, staleClasses(c.game)...)
	}
	return findings
}

func split(r rig.Rig, name string, files []string) []*boot {
	count := max(min(r.Pool.Cores(), len(files)/minFilesPerBoot), (len(files)+maxFilesPerBoot-1)/maxFilesPerBoot)
	boots := make([]*boot, count)
	for i := range boots {
		boots[i] = &boot{name: name, files: slices.Clone(files[len(files)*i/count : len(files)*(i+1)/count]), limit: r.Timeout}
		if i > 0 {
			boots[i].name = fmt.Sprintf("%s-%d", name, i+1)
		}
	}
	return boots
}
