package runner

import (
	"gdgate/gates"
	"gdgate/internal/godot/importer"
	"gdgate/internal/sys/proc"
)

func importFinding(failure importer.Failure, log string) gates.Finding {
	finding := gates.Finding{
		Reason: gates.Crash, Message: failure.Message, File: failure.Where.File, Line: failure.Where.Line,
		Hint: "The import's log is " + log + ". The next run imports everything again.",
	}
	switch failure.Ending {
	case proc.Cancelled:
		finding.Reason, finding.Hint = gates.Timeout, finding.Hint+" Raise import_timeout if the project is large."
	case proc.Failed:
		finding.Reason = gates.ExitCode
	case proc.Signalled, proc.Succeeded:
	}
	return finding
}
