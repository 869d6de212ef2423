package executor

import (
	"slices"
	"strings"

	"gdgate/internal/framework"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/proc"
)

// judgePictures leaves a screenshot that was cut short alone: its pictures are missing for that reason.
// The kit's are judged as far as they were taken, since any failed check ends it with an error code.
func (r Executor) judgePictures(job Job, result *Result, artifacts string) {
	if job.Shot == nil && job.Comparison == nil {
		return
	}
	whole := result.Passed() && result.Skip() == "" && len(job.Only) == 0
	judged := screenshot.Judge(job.Suite, r.Root, artifacts, whole)
	if result.Baselines = judged.Baselines; job.Shot != nil && result.Process.Ending() != proc.Succeeded {
		return
	}
	result.beyond = append(result.beyond, judged.Findings...)
	for _, picture := range judged.Pictures {
		if picture.Result != "" {
			result.Pictures = append(result.Pictures, picture)
		}
		if at := slices.IndexFunc(result.kitTests, func(test framework.Test) bool { return test.Name == picture.Test }); at >= 0 && picture.Fault != "" {
			test := &result.kitTests[at]
			test.Status, test.Message = framework.Fail, strings.TrimPrefix(test.Message+"\n"+picture.Fault, "\n")
		}
	}
}
