package typecheck

import (
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
)

func TestAMissingFileIsToldOnce(t *testing.T) {
	during := func(message string) placed {
		return placed{Error: errorlog.Error{Kind: errorlog.EngineError, Message: message}, During: "res://menu.tscn"}
	}
	findings, warnings := judgeLoading([]placed{
		during("Cannot open file 'res://gone.tscn'."),
		during("res://menu.tscn:6 - Parse Error: [ext_resource] referenced non-existent resource at: res://gone.tscn."),
		during("Error loading resource: 'res://menu.tscn'."),
	}, func(gates.Finding) bool { return true })
	if len(findings) != 1 || findings[0].Line != 6 || len(warnings) != 0 {
		t.Errorf("%+v\n%+v", findings, warnings)
	}
}
