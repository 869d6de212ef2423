package plan

import (
	"maps"
	"reflect"
	"slices"

	"gdgate/internal/framework"
)

// Traits is what follows from a suite's kind. Code asks for the trait that it needs, never for the kind.
// The zero value is a plain script, scene or command.
type Traits struct {
	// OfGame means that Path is a scene of the game, which a script of gdgate's drives. The suite has no test code.
	OfGame bool
	// OfPack means that it runs an export of the whole project, and not the project's own files.
	OfPack bool
	// NeedsOnlyGame means that it runs whenever the game can start, whatever is wrong with the tests.
	NeedsOnlyGame bool
	// Confined means that gdgate chose to run this code, and so keeps it from doing harm.
	Confined bool
	// Plays means that it sends input, and so may set off anything that the game can do.
	Plays bool
	// PlaysWholeGame means that its tests start the game and play it, with the kit's game.gd.
	PlaysWholeGame bool
	// PinsErrors means that gdgate.lock may excuse the errors of its run.
	PinsErrors bool
	// HasVerdictMade means that gdgate or a framework says how it ended, and not a line that its own scripts print.
	HasVerdictMade bool
	// Library names what its tests are written with: KitName, a framework's name, or "".
	Library string
	// Framework is Library if that runs the suite too. The files of one framework can share a process.
	Framework string
	// Tests is those that are known from its source.
	Tests []framework.Function
	// Launcher is the script of the project that the engine starts in its place, or "".
	Launcher string
}

// KitName is the Library of a suite that extends the kit.
const KitName = "the kit"

// Traits describes the suite's kind. How a kind is run is up to its driver, in package executor.
func (s Suite) Traits() Traits {
	switch {
	case s.Framework != nil:
		name := s.Framework.Name
		return Traits{HasVerdictMade: true, Library: name, Framework: name, Tests: s.Framework.Tests, Launcher: s.Framework.Entry()}
	case s.Smoke != nil:
		return Traits{
			OfGame: true, HasVerdictMade: true, NeedsOnlyGame: true, Confined: true, Plays: s.Smoke.Play, PinsErrors: true,
			OfPack: s.Export != nil,
		}
	case s.Shot != nil:
		return Traits{OfGame: true, HasVerdictMade: true}
	case s.Kit != nil && s.Kit.Launched:
		return Traits{Library: KitName, Tests: s.Kit.Tests, Launcher: KitLauncher, PlaysWholeGame: s.Kit.PlaysGame}
	case s.Kit != nil:
		return Traits{Library: KitName, Tests: s.Kit.Tests, PlaysWholeGame: s.Kit.PlaysGame}
	}
	return Traits{}
}

// TestNames lists the tests that a filter can choose one by one, as "test_x" or "Inner.test_x".
func (s Suite) TestNames() []string {
	var names []string
	for _, test := range s.Traits().Tests {
		if !slices.Contains(names, test.FullName()) { // a script may override an inherited test
			names = append(names, test.FullName())
		}
	}
	return names
}

// RunsLike reports whether two suites start the same thing in the same way.
func (s Suite) RunsLike(other Suite) bool {
	return s.Path == other.Path && slices.Equal(s.Command, other.Command) && slices.Equal(s.Args, other.Args) &&
		maps.Equal(s.Env, other.Env) && reflect.DeepEqual(s.Shot, other.Shot) && reflect.DeepEqual(s.Smoke, other.Smoke) &&
		reflect.DeepEqual(s.Comparison, other.Comparison) && reflect.DeepEqual(s.Export, other.Export)
}
