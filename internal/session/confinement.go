package session

import (
	"fmt"
	"slices"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/confine"
	"gdgate/internal/sys/files"
)

// RefuseHarm returns an error if play, or code that gdgate has changed, could do what this system cannot stop.
func (s *Session) RefuseHarm(p *plan.Plan, suites []plan.Suite) error {
	changed := s.Executor.Private != ""
	suites = slices.DeleteFunc(slices.Clone(suites), func(suite plan.Suite) bool {
		return !changed && !suite.Traits().Plays || s.Executor.AllowanceOf(suite).Trusted
	})
	if len(suites) == 0 || s.Executor.Guard.InForce().IsWhole() {
		return nil
	}
	means := s.Executor.Guard.InForce().Means
	for _, suite := range suites {
		reach, found := unstoppable(reachesOf(p, suite), means, s.Executor.AllowanceOf(suite))
		if !found {
			continue
		}
		place := suite.Name
		if reach.File != "" {
			place = fmt.Sprintf("%s:%d", s.Paths.Path("res://"+reach.File), reach.Line)
		}
		what, table := "play", "its [[smoke]]"
		if changed {
			what, table = "changed code", "[mutate]"
		}
		return fmt.Errorf("%s does not start, since %s %s. Here the game %s.\nIf that is safe, set %s in %s in %s",
			what, place, deedOf(reach, means), means.Describe(), settingFor(reach, means), table, plan.ConfigFile)
	}
	return nil
}

// WhyOwnServerFails explains the failure of a confined game that may join its own server, where it cannot. Otherwise it is "".
func (s *Session) WhyOwnServerFails(suite plan.Suite) string {
	means := s.Executor.Guard.InForce().Means
	if !means.Offline || means.Loopback {
		return ""
	}
	reach, found := unstoppable(reachesOf(s.Plan.Plan, suite), means, s.Executor.AllowanceOf(suite))
	if !found || reach.Kind != guard.Client {
		return ""
	}
	return fmt.Sprintf("%s:%d joins a server, and here the game %s. If that is why %s failed, set `network = true` in its [[smoke]]",
		s.Paths.Path("res://"+reach.File), reach.Line, means.Describe(), suite.Name)
}

func reachesOf(p *plan.Plan, suite plan.Suite) []guard.Reach {
	if len(suite.Command) > 0 {
		return []guard.Reach{{Kind: guard.Program, What: suite.Command[0]}}
	}
	game := p.Project
	starts := []string{suite.Path}
	for _, autoload := range game.Autoloads() {
		starts = append(starts, autoload)
	}
	sides, canLoad := plan.SidesOf(p), deps.New(game).Reach(suite.Path)
	named := map[string]bool{}
	// An addon counts only where the game names it, since most of its code is for the editor.
	for _, name := range deps.Named(game, append(starts, gameCode(game, sides, canLoad)...)...) {
		named[name] = true
	}
	return guard.Reaches(game, func(name string) bool {
		return !project.InTestAddon(name) && (named[name] || project.Ext(name) == ".gdextension")
	})
}

func gameCode(game *project.Project, sides plan.Sides, canLoad func(string) bool) (names []string) {
	for _, file := range game.Files {
		if name := file.Path; project.IsCode(name) && canLoad(name) && !project.InAddons(name) && !sides.Tests(game.Abs(name)) {
			names = append(names, name)
		}
	}
	return names
}

// unstoppable returns the first reach that is neither stopped nor allowed.
func unstoppable(reaches []guard.Reach, means confine.Means, allowed plan.Allowance) (guard.Reach, bool) {
	hosts := slices.ContainsFunc(reaches, func(r guard.Reach) bool { return r.Kind == guard.Host })
	for _, reach := range reaches {
		var open bool
		switch reach.Kind {
		case guard.Program:
			open = !means.Files || !means.Offline && !allowed.Network
		case guard.Client:
			// With no network of its own, a game that joins its own server would fail through no fault of its own.
			open = !allowed.Network && (!means.Offline || !means.Loopback && hosts)
		case guard.Path:
			open = !means.Files && !slices.ContainsFunc(allowed.Folders, func(folder string) bool { return files.Holds(folder, reach.What) })
		case guard.Host:
		}
		if open {
			return reach, true
		}
	}
	return guard.Reach{}, false
}

func deedOf(reach guard.Reach, means confine.Means) string {
	switch {
	case reach.Kind == guard.Program:
		return "can run a program (" + reach.What + ")"
	case reach.Kind == guard.Path:
		return fmt.Sprintf("names a place outside the project (%q)", reach.What)
	case means.Offline:
		return "can join a server (" + reach.What + "), which may be its own"
	}
	return "can reach a server (" + reach.What + ")"
}

// settingFor prefers `trusted`, with which other machines still confine the run.
func settingFor(reach guard.Reach, means confine.Means) string {
	if reach.Kind == guard.Client && means.Offline {
		return "`trusted = true` to run it offline, or `network = true`,"
	}
	return "`trusted = true`"
}
