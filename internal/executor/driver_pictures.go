package executor

import (
	"slices"
	"strings"

	"gdgate/internal/framework"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/proc"
)

// The controls of the drivers that judge pictures.
const (
	BlankScene     Control = screenshot.BlankControl
	ChangedPicture Control = screenshot.ChangedControl
)

func pictureControls(suite plan.Suite) (controls []Control) {
	if suite.PictureSize() != (plan.Size{}) {
		controls = append(controls, BlankScene)
	}
	if suite.Compares() {
		controls = append(controls, ChangedPicture)
	}
	return controls
}

// comparisonDriver adds to another driver: it compares the pictures that the suite itself takes with their baselines.
type comparisonDriver struct{ driver }

func (d comparisonDriver) controls(suite plan.Suite) []Control {
	return append(d.driver.controls(suite), pictureControls(suite)...)
}

func (d comparisonDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	spec, err := d.driver.launch(r, job, private)
	if len(job.Command) == 0 {
		spec.Env = append(spec.Env, screenshot.CompareVariable)
	}
	return spec, err
}

// follow judges the pictures as far as they were taken, since any failed check ends the suite with an error code.
func (d comparisonDriver) follow(r Executor, job Job, spec *proc.Spec, artifacts string) reading {
	read := d.driver.follow(r, job, spec, artifacts)
	read.conclude = append(read.conclude, func(result *Result) { result.addPictures(r.judgePictures(job, result, artifacts)) })
	return read
}

// judgePictures notes in the result only which baselines it has read.
func (r Executor) judgePictures(job Job, result *Result, artifacts string) screenshot.Judgement {
	whole := result.Passed() && result.Skip() == "" && len(job.Only) == 0
	judged := screenshot.Judge(job.Suite, r.Root, artifacts, whole)
	result.Baselines = judged.Baselines
	return judged
}

func (r *Result) addPictures(judged screenshot.Judgement) {
	r.beyond = append(r.beyond, judged.Findings...)
	for _, picture := range judged.Pictures {
		if picture.Result != "" {
			r.Pictures = append(r.Pictures, picture)
		}
		at := slices.IndexFunc(r.kitTests, func(test framework.Test) bool { return test.Name == picture.Test })
		if at >= 0 && picture.Fault != "" {
			test := &r.kitTests[at]
			test.Status, test.Message = framework.Fail, strings.TrimPrefix(test.Message+"\n"+picture.Fault, "\n")
		}
	}
}
