package failsbefore

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

func TestOnlyAFailureOfCodeThatRanIsEvidence(t *testing.T) {
	for output, want := range map[string]report.Evidence{
		"A TEST: PASS\n":                          report.Passes,
		"A TEST: FAIL\n":                          report.Fails,
		"FAIL: Parse Error is not shown\n":        report.Fails,
		"SKIP: no network\n":                      report.NoEvidence,
		"SCRIPT ERROR: Parse Error: gone\nFAIL\n": report.FailsToLoad,
	} {
		transcript := gates.NewTranscript(gates.Rules{})
		stdout, _ := transcript.Streams()
		_, _ = io.WriteString(stdout, output)
		if got, findings := evidenceOf(executor.Result{Outcome: transcript.Judge(gates.Exited(0))}); got != want {
			t.Errorf("%q: got %v, want %v: %v", output, got, want, findings)
		}
	}
}

func TestARemovedFileTakesOnlyTheFoldersThatItEmpties(t *testing.T) {
	root := env.Project(t, "-- kept/a.gd --\n-- kept/new/deep/b.gd --\n")
	for _, name := range []string{"kept/new/deep/b.gd", "kept/a.gd/never.gd"} {
		if err := remove(filepath.Join(root, name), root); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := os.ReadDir(filepath.Join(root, "kept")); len(left) != 1 || left[0].Name() != "a.gd" {
		t.Errorf("%v is left", left)
	}
}
