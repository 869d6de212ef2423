package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"gdgate/internal/command/hook"
	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

type doctorCommand struct{}

// checkup goes on after a fault, so that one call shows all that is wrong.
type checkup struct {
	*app
	faults int
}

func (*doctorCommand) Run(a *app) error {
	c := &checkup{app: a}
	c.say("gdgate", nil, "%s, using %s", a.version(), text.Plural(pool.MachineCores(), "core"))
	search := godot.Search{Flag: a.Godot, From: a.cwd}
	p, err := a.load()
	if err != nil {
		c.say("project", err, "")
	} else {
		c.project(p)
		search.Configured = p.Godot
		if p.Project != nil {
			search.Major = p.Project.Major()
		}
	}
	if p == nil || p.Project != nil {
		c.engine(search)
	}
	if p != nil {
		c.hook(p)
	}
	if c.faults > 0 {
		return errors.New(text.Plural(c.faults, "fault") + " above would stop a run")
	}
	return nil
}

func (c *checkup) say(topic string, fault error, format string, args ...any) {
	style, text := terminal.Plain, fmt.Sprintf(format, args...)
	if fault != nil {
		style, text = terminal.Bad, fault.Error()
		c.faults++
	}
	for line := range strings.SplitSeq(text, "\n") {
		c.screen.Line(style, fmt.Sprintf("%-9s", topic), line)
		topic = ""
	}
}

func (c *checkup) project(p *plan.Plan) {
	if game := p.Project; game == nil {
		c.say("project", nil, "%s, with no Godot project: its suites are plain commands", p.Root)
	} else {
		c.say("project", nil, "%s, %s, %s", game.Dir, text.Plural(len(game.Scripts), "script"), text.Plural(len(game.Autoloads()), "autoload"))
	}
	if p.Configured {
		c.say("config", nil, "%s", c.shown(filepath.Join(p.Root, plan.ConfigFile)))
	} else {
		c.say("config", nil, "none, so the defaults hold; %s writes one", c.advice("init"))
	}
	if len(p.Suites) == 0 || p.FrameworkFault != nil {
		c.say("suites", p.ErrNoSuites(), "")
	} else {
		c.say("suites", nil, "%d, and %d left out; %s names them", len(p.Suites), len(p.LeftOut), c.advice("list"))
	}
	c.allowance("[mutate]", p.Mutate)
	for _, suite := range p.Suites {
		c.allowance(suite.Name, suite.Allowed)
	}
	if lock, err := pins.ReadLock(filepath.Join(p.Root, plan.LockFile)); len(lock.Suites) == 0 {
		c.say("pins", err, "none, so checks that stop running go unseen; %s records them after a green run", c.advice("pin"))
	} else {
		c.say("pins", nil, "%s in %s", text.Plural(len(lock.Suites), "suite"), plan.LockFile)
	}
}

func (c *checkup) allowance(of string, allowed plan.Allowance) {
	if allowed.Network {
		c.say("allowed", nil, "%s may use the network", of)
	}
	for _, folder := range allowed.Folders {
		c.say("allowed", nil, "%s may write to %s", of, folder)
	}
	if allowed.Trusted {
		c.say("allowed", nil, "%s starts also where it cannot be confined", of)
	}
}

func (c *checkup) engine(search godot.Search) {
	engine, err := c.findEngine(search)
	c.say("engine", err, "Godot %s at %s, from %s", engine.Version, engine.Path, engine.Source)
	if err == nil {
		c.confinement(engine)
	}
}

func (c *checkup) confinement(engine godot.Engine) {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		c.say("confined", err, "")
		return
	}
	defer supervisor.Close()
	terms := guard.New(c.ctx, supervisor, engine).InForce()
	c.say("confined", nil, "in checks, smoke runs and mutants, the game runs in a copy of the project, %s", terms.Describe())
}

func (a *app) findEngine(search godot.Search) (godot.Engine, error) {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return godot.Engine{}, err
	}
	defer supervisor.Close()
	return godot.Find(a.ctx, supervisor, search)
}

func (c *checkup) hook(p *plan.Plan) {
	repo, err := git.Open(c.ctx, p.Root)
	if err != nil {
		c.say("hook", nil, "none: this is not a git repository")
		return
	}
	var path, status string
	way, err := repo.Rel(p.Root)
	if err == nil {
		path, status, err = hook.Hook{Repo: repo, Project: way}.Status(c.ctx, c.advice("hook install"))
	}
	c.say("hook", err, "%s: %s", c.shown(path), status)
}
