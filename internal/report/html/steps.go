package html

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// flow is the steps of one end-to-end test.
type flow struct {
	ID    string
	Row   *row
	Test  report.Test
	Steps []*step
	// Cut counts the first steps, which are left out.
	Cut int
}

type step struct {
	report.Step
	Number int
	Shot   *picture
}

func (f *flow) Failed() bool { return f.Test.Result == report.Fail }

// Why is the test's message, less the name of the step under which it stands.
func (f *flow) Why(s *step) string { return strings.TrimPrefix(f.Test.Message, s.Name+": ") }

// ShownTree is the scene tree, as far as a page has room for it.
func (s *step) ShownTree() string { return printableLines(text.Shorten(s.Tree, maxTreeBytes)) }

// addFlows takes the failed tests first, and gives the pictures that their steps want.
func (p *page) addFlows() (wanted []*picture) {
	var all []*flow
	for _, row := range p.Rows {
		for _, test := range row.Tests {
			if len(test.Steps) > 0 {
				all = append(all, &flow{Row: row, Test: test})
			}
		}
	}
	failed := slices.DeleteFunc(slices.Clone(all), func(f *flow) bool { return !f.Failed() })
	all = slices.Concat(failed, slices.DeleteFunc(all, (*flow).Failed))
	room := budget(stepBytes)
	for _, flow := range all {
		flow.fill(&room)
		if len(flow.Steps) == 0 {
			break
		}
		p.Flows = append(p.Flows, flow)
		flow.ID = fmt.Sprint("steps-", len(p.Flows))
		flow.Row.FirstFlow = cmp.Or(flow.Row.FirstFlow, flow.ID)
		// From the last step back, so that the picture of a failure is never the one left out.
		for _, step := range slices.Backward(flow.Steps) {
			if file := flow.Row.fileOf(step.Step); file != "" && len(wanted) < maxPictures {
				step.Shot = &picture{Name: step.Name, file: file, row: flow.Row, urgent: step.Result == report.Fail}
				wanted = append(wanted, step.Shot)
			}
		}
	}
	p.FlowsCut = len(all) - len(p.Flows)
	return wanted
}

// fill keeps the last steps that there is room for.
func (f *flow) fill(room *budget) {
	const markup = 400
	for i, recorded := range slices.Backward(f.Test.Steps) {
		shown := &step{Step: recorded, Number: i + 1}
		cost := budget(markup + escapedSize(name(recorded.Name)+name(recorded.File)+shown.ShownTree()))
		if cost > *room || len(f.Steps) == maxSteps {
			break
		}
		*room -= cost
		f.Steps = append(f.Steps, shown)
	}
	slices.Reverse(f.Steps)
	f.Cut = len(f.Test.Steps) - len(f.Steps)
}

// fileOf is the artifact that is a step's picture, or "".
func (r *row) fileOf(step report.Step) string {
	for _, file := range r.Artifacts {
		if step.Picture != "" && strings.HasSuffix(filepath.ToSlash(file), "/"+step.Picture) {
			return file
		}
	}
	return ""
}

// withoutSteps is the pictures that the suite took for their own sake.
func (r *row) withoutSteps(files []string) []string {
	ofSteps := map[string]bool{}
	for _, test := range r.Tests {
		for _, step := range test.Steps {
			ofSteps[r.fileOf(step)] = true
		}
	}
	return slices.DeleteFunc(files, func(file string) bool { return ofSteps[file] })
}

// bare is tests without their steps, which have a section and a budget of their own.
func bare(tests []report.Test) []report.Test {
	tests = slices.Clone(tests)
	for i := range tests {
		tests[i].Steps = nil
	}
	return tests
}
