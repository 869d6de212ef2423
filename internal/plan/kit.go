package plan

import (
	"fmt"

	"gdgate/internal/framework"
	"gdgate/internal/godot/project"
)

// The files of the kit that gdgate must know, relative to the project.
const (
	KitSuite      = "addons/gdgate/suite.gd"
	KitSceneSuite = "addons/gdgate/scene_suite.gd"
	KitGame       = "addons/gdgate/game.gd"
	KitLauncher   = "addons/gdgate/launch.gd"
)

// KitOnlyFlag starts the engine argument that names the tests which the kit is to run.
const KitOnlyFlag = "--gdgate-only="

// Kit describes a suite that extends the kit.
type Kit struct {
	// Tests has those of its bases too, each once.
	Tests []framework.Function
	// Outdated means that the installed kit can only run a suite whole, and tells nothing of its tests.
	Outdated bool
	// Launched means that KitLauncher starts the suite, so that it can name autoloads.
	Launched bool
	// PlaysGame means that it preloads KitGame, and so starts and ends the whole game.
	PlaysGame bool
	// FailsOnEngineErrors means that it sets KitFailOnEngineErrors.
	FailsOnEngineErrors bool
}

// KitFailOnEngineErrors is the constant by which a suite makes a call that the engine refuses red, as in a smoke run.
const KitFailOnEngineErrors = "FAIL_ON_ENGINE_ERRORS"

// IsKitBase reports whether a script is one that the kit's suites extend.
func IsKitBase(script *project.Script) bool {
	return script.Path == KitSuite || script.Path == KitSceneSuite
}

// checkKitCanChoose keeps an older kit from running a whole suite in the name of a few tests.
func checkKitCanChoose(chosen []Suite) error {
	for _, suite := range chosen {
		if suite.Kit != nil && suite.Kit.Outdated && len(suite.Only) > 0 {
			return fmt.Errorf("the kit in addons/gdgate is too old to run single tests of %s; upgrade it with `gdgate kit install`", suite.Name)
		}
	}
	return nil
}
