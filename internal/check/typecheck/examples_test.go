package typecheck_test

import (
	"testing"

	"gdgate/gates"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/checktest"
	"gdgate/internal/test/env"
)

func TestExamples(t *testing.T) {
	env.Godot(t)
	ruletest.Examples(t, "typecheck", func(t *testing.T, game *project.Project) []gates.Finding {
		return checktest.Run(t, game.Dir, typecheck.Check{})
	})
}
