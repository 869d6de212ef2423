package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/classes"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
	"gdgate/internal/rules"
)

// RunAll runs the checks side by side, each on the project and its plants together. Only from
// the joined result are the planted findings taken out, so nothing can drop the others alone.
func RunAll(ctx context.Context, in Input, checks []Check) (report.Checked, []report.Control) {
	began := time.Now()
	in.inUse = sync.OnceValue(func() func(string) bool { return filesInUse(in.Plan) })
	in.classes = sync.OnceValues(func() (*classes.Table, error) {
		if in.Table != nil {
			return in.Table, nil
		}
		return readClasses(ctx, in.Executor, in.Plan.Project)
	})
	plants := make([][]Plant, len(checks))
	for i, one := range checks {
		plants[i] = slices.DeleteFunc(slices.Clone(one.Plants(in.Plan)), in.isOff)
	}
	in.Model = in.modelWith(slices.Concat(plants...))
	results, seconds := make([]Result, len(checks)), make([]float64, len(checks))
	runEach(checks, func(i int) {
		if len(plants[i]) > 0 {
			in := in
			in.Plants = plants[i]
			results[i] = checks[i].Run(ctx, in)
			seconds[i] = time.Since(began).Seconds()
			in.tellEarly(results[i].Warnings)
		}
	})

	checked := report.Checked{Ran: true, Seconds: time.Since(began).Seconds()}
	isReal := func(f gates.Finding) bool { return in.PlantAt(f.File) == "" }
	for _, result := range results {
		if checked.Log == "" && result.Scripts+result.Resources > 0 || slices.ContainsFunc(result.Findings, isReal) && !slices.ContainsFunc(checked.Findings, isReal) {
			checked.Log = cmp.Or(result.Log, checked.Log)
		}
		checked.Findings, checked.Warnings = append(checked.Findings, result.Findings...), append(checked.Warnings, result.Warnings...)
		checked.Scripts, checked.Resources, checked.PassedOver = checked.Scripts+result.Scripts, checked.Resources+result.Resources, checked.PassedOver+result.PassedOver
		checked.Reused += result.Reused
	}
	for _, result := range results {
		for _, unread := range result.Unread {
			if !slices.ContainsFunc(checked.Findings, func(f gates.Finding) bool { return f.File == unread.File }) {
				checked.Findings = append(checked.Findings, unread)
			}
		}
	}
	checked.Warnings = in.withoutEchoes(checked.Warnings, checked.Findings)
	checked.Findings, checked.Warnings = in.gradeFaults(checked.Findings), in.gradeWarnings(checked.Warnings)
	var planted map[string][]gates.Finding
	checked.Findings, planted = takePlanted(in, checked.Findings)
	var warned map[string][]gates.Finding
	checked.Warnings, warned = takePlanted(in, checked.Warnings)

	var controls []report.Control
	for i, result := range results {
		for _, plant := range plants[i] {
			policy := warnings.ForControls(plant.Guess)
			red := policy.SortFaults(planted[plant.Name]).Red
			if IsWarning(plant.Reason, plant.Rule) {
				red = append(red, policy.Sort(warned[plant.Name]).Red...)
			}
			plant.Cause = in.causeOf(plant)
			control := demand(plant, red)
			control.Log, control.Seconds = result.Log, seconds[i]
			controls = addControl(controls, control)
		}
	}
	sorted := in.Executor.Warnings.Sort(withoutAllowed(checked.Warnings, in.Plan.Rules.AllowErrors))
	faults := in.Executor.Warnings.SortFaults(checked.Findings)
	checked.Findings = breaksFirst(slices.Concat(faults.Red, sorted.Red))
	checked.Warnings = slices.Concat(faults.Shown, sorted.Shown)
	checked.Excused = slices.Concat(faults.Excused, sorted.Excused)
	return checked, controls
}

// runEach runs the checks side by side, but those that infer in their order.
func runEach(checks []Check, run func(i int)) {
	var work sync.WaitGroup
	var inferring []int
	for i, one := range checks {
		if _, infers := one.(Inferring); infers {
			inferring = append(inferring, i)
		} else {
			work.Go(func() { run(i) })
		}
	}
	for _, i := range inferring {
		run(i)
	}
	work.Wait()
}

// IsWarning reports whether findings belong in Result.Warnings.
func IsWarning(reason gates.Reason, id gates.Kind) bool {
	_, isKind := plan.WarningKinds[gates.Kind(reason)]
	rule := rules.Find(id)
	return isKind || rule != nil && rule.IsOptIn
}

// isOff reports whether a plant is not needed. A check that finds several rules at once runs, and is proved, while any is on.
func (in Input) isOff(plant Plant) bool {
	if rule := rules.Find(plant.Rule); rule != nil && rule.Run != nil {
		// One that is off by default is still wanted in tests.
		return in.Plan.LevelOf(rule.ID) == plan.Off && (!rule.IsOptIn || in.Plan.Warnings[rule.ID] == plan.Off)
	}
	return in.Plan.IsAllOff(plant.Reason)
}

// withoutEchoes drops a broken reference whose every use already has an error, a misuse that repeats either,
// and a missing await that loses a test.
func (in Input) withoutEchoes(warnings, findings []gates.Finding) []gates.Finding {
	taken, lost, broken := map[gates.Place]bool{}, map[gates.Place]bool{}, map[gates.Place]bool{}
	for i, finding := range slices.Concat(findings, warnings) {
		line := finding.Place().WholeLine()
		if i < len(findings) && finding.Reason == gates.Typecheck {
			taken[line] = true
		}
		if finding.Reason == gates.Unrun {
			lost[line] = true
		}
		if finding.Reason == gates.Wiring && finding.Grade != gates.Guess {
			for _, use := range finding.Places() {
				broken[use.WholeLine()] = true
			}
		}
	}
	isFree := func(use gates.Place) bool { return !taken[use.WholeLine()] }
	return slices.DeleteFunc(warnings, func(w gates.Finding) bool {
		if w.Rule == rules.MissingAwait.ID {
			return lost[w.Place().WholeLine()]
		}
		if w.Reason == gates.Misuse {
			return !slices.ContainsFunc(w.Places(), func(use gates.Place) bool { return isFree(use) && !broken[use.WholeLine()] })
		}
		return w.Reason == gates.Wiring && !slices.ContainsFunc(w.Places(), isFree) && !in.standsAlone(w)
	})
}

// takePlanted sorts findings into the project's own, and those of each plant.
func takePlanted(in Input, all []gates.Finding) (own []gates.Finding, planted map[string][]gates.Finding) {
	planted = map[string][]gates.Finding{}
	for _, finding := range all {
		if name := in.PlantAt(finding.File); name != "" {
			planted[name] = append(planted[name], finding)
		} else {
			own = append(own, finding)
		}
	}
	return own, planted
}

// demand wants the planted finding on its line, and on no other.
func demand(plant Plant, findings []gates.Finding) report.Control {
	control := report.Control{Name: plant.Control, Want: string(plant.Reason), Got: "pass", Cause: plant.Cause}
	for _, finding := range findings {
		finding.Line = max(finding.Line, 1) // a finding in a whole file counts as on its first line
		switch {
		case finding.Reason != plant.Reason && !control.AsPlanted:
			control.Got = executor.Describe([]gates.Finding{finding})[0]
		case finding.Reason != plant.Reason || !strings.Contains(finding.Message, plant.Says):
		case plant.Rule != "" && finding.Rule != plant.Rule:
		case plant.Line != 0 && finding.Line != plant.Line && plant.Says != "":
			control.AsPlanted, control.Got = false, fmt.Sprintf("a finding on line %d, where nothing is planted: %s", finding.Line, finding.Message)
			return control
		case plant.Line == 0 || finding.Line == plant.Line:
			control.AsPlanted, control.Got = true, control.Want
		}
	}
	return control
}

// addControl folds the plants of one control into the first that failed.
func addControl(controls []report.Control, next report.Control) []report.Control {
	if last := len(controls) - 1; last < 0 || controls[last].Name != next.Name {
		return append(controls, next)
	} else if controls[last].AsPlanted {
		controls[last] = next
	}
	return controls
}

func withoutAllowed(all []gates.Finding, allowed []string) []gates.Finding {
	return slices.DeleteFunc(all, func(warning gates.Finding) bool {
		return slices.ContainsFunc(allowed, func(text string) bool { return strings.Contains(warning.Message, text) })
	})
}
