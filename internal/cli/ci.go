package cli

import (
	"fmt"
	"os"
	"slices"

	"gdgate/internal/report"
	"gdgate/internal/report/ci"
)

func inCI() bool {
	return !slices.Contains([]string{"", "0", "false"}, os.Getenv("CI")) || os.Getenv("GITHUB_ACTIONS") == "true" || os.Getenv("JENKINS_URL") != ""
}

// noticeGitHub sends all output through the guard against workflow commands, if there is need.
func (a *app) noticeGitHub() {
	if a.github = ci.OnGitHub(a.Stdout, os.Getenv); a.github != nil {
		a.Stdout = a.github
	}
}

// tellGitHub cannot change a result: the exit code carries that.
func (a *app) tellGitHub(run *report.Run) {
	if a.github == nil {
		return
	}
	if err := a.github.Report(run); err != nil {
		a.printer().Note(fmt.Sprintf("the step summary was not written: %v", err))
	}
}

func (a *app) tellGitHubRefusal(cause error) {
	if a.github != nil {
		a.github.Refusal(cause)
	}
}
