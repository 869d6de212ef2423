package controls

import (
	"time"

	"gdgate/gates"
)

const faultyBuild = "This build of gdgate is faulty; install it again."

// gateControls cover the reasons for which the engine adds nothing to the proof, so gdgate plays them all.
// But for its one fault, each would pass.
var gateControls = []builtIn{
	{name: "a call that the engine passed over, then PASS", file: "passed_over", played: true, want: gates.EngineError},
	{name: "an engine error, under strict", file: "engine_error", played: true, want: gates.EngineError, strict: true},
	{name: "a leak, under strict", file: "leak", played: true, want: gates.Leak, strict: true},
	{name: "PASS, then a crash", file: "crash", played: true, want: gates.Crash},
	// Nothing is asked of its output, so it does not matter how far it gets in that time.
	{name: "a suite that hangs", file: "hang", played: true, want: gates.Timeout, timeout: time.Millisecond},
	{name: "PASS with no checks", file: "no_checks", played: true, want: gates.NoChecks},
	{name: "a suite that skips itself", file: "skip", played: true, want: gates.Skipped},
	{name: "fewer checks than are pinned", file: "pass", played: true, want: gates.FewerChecks, rules: gates.Rules{PinnedChecks: 3}},
	{
		name: "an expected error that does not come", file: "pass", played: true, want: gates.ExpectedError,
		rules: gates.Rules{ExpectErrors: map[string]int{"planted": 1}},
	},
	{name: "a listed suite that is gone", file: "pass", played: true, want: gates.MissingSuite, missing: "it is listed, but does not exist"},
}
