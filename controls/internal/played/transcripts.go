package played

const playedPass = "PLAYED TEST: PASS - 2 checks"

// transcript is what a played control prints, and how it ends.
type transcript struct {
	stdout, stderr string
	exitCode       int
	hangs          bool
}

// transcripts has the gates' own controls, and stands in for the planted scripts where there is no engine.
var transcripts = map[string]transcript{
	"no_verdict.gd":    {stdout: "  ok   the first check\n  ok   the second check"},
	"runtime_error.gd": {stdout: "UNWOUND TEST: PASS", stderr: "SCRIPT ERROR: planted"},
	"bad_exit.gd":      {stdout: "EXIT TEST: PASS", exitCode: 3},
	"pass":             {stdout: playedPass},
	"passed_over":      {stdout: playedPass, stderr: "ERROR: Error calling deferred method: planted"},
	"engine_error":     {stdout: playedPass, stderr: "ERROR: planted"},
	"leak":             {stdout: playedPass, stderr: "WARNING: ObjectDB instances leaked at exit"},
	"crash":            {stdout: playedPass, stderr: "handle_crash: planted"},
	"hang":             {stdout: playedPass, hangs: true},
	"no_checks":        {stdout: "PLAYED TEST: PASS - 0 checks"},
	"skip":             {stdout: "SKIP: planted\n" + playedPass},
}
