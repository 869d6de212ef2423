package executor

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/proc"
)

// screenshotDriver draws a scene of the game at each size, and judges the pictures. It compares them too, if that is asked.
type screenshotDriver struct{ scriptDriver }

func (screenshotDriver) controls(suite plan.Suite) []Control { return pictureControls(suite) }

func (screenshotDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	launched, env, err := screenshot.Camera(job.Suite, job.UserPath, r.WithScene)
	if err != nil {
		return proc.Spec{}, err
	}
	job.Suite = launched
	return r.engineProcess(*job, slices.Concat(private, env), job.EnginePath()), nil
}

// follow leaves a screenshot that was cut short alone: its pictures are missing for that reason.
func (screenshotDriver) follow(r Executor, job Job, _ *proc.Spec, artifacts string) reading {
	judge := func(result *Result) {
		result.explain = explainShot
		judged := r.judgePictures(job, result, artifacts)
		if result.Process.Ending() == proc.Succeeded {
			result.addPictures(judged)
		}
	}
	return reading{conclude: []func(*Result){judge}}
}

// explainShot offers no verdict pattern, since the verdict of a screenshot is gdgate's own.
func explainShot(findings []gates.Finding) []gates.Finding {
	for i, finding := range findings {
		if finding.Reason == gates.NoVerdict && finding.Kind != screenshot.Missing {
			findings[i] = gates.Finding{
				Reason: gates.NoVerdict, Message: "the engine ended before the pictures were taken",
				Hint: "If the scene or an autoload calls quit(), keep it from that, shorten `wait`, or take the scene out of its [[screenshot]].",
			}
		}
	}
	return findings
}
