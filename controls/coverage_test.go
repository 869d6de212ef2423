package controls

import (
	"testing"

	"gdgate/controls/internal/played"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
)

func TestLinesNeedAProofThatRecordedThem(t *testing.T) {
	proof := Proof{executor: new(commandExecutor(t))}
	job := executor.Job{Suite: plan.Suite{Name: "passes", Command: played.Command("pass"), Timeout: limit}}
	if result := proof.Run(t.Context(), job); !result.Passed() {
		t.Fatal(result.Findings())
	}
	if job.Recorded = true; proof.Run(t.Context(), job).Err == nil {
		t.Error("a proof that was made without the debugger ran a job whose lines are wanted")
	}
}
