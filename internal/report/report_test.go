package report

import (
	"bytes"
	"strings"
	"testing"

	"gdgate/internal/plan"
)

func green() *Run {
	return &Run{
		Controls: []Control{{Name: "a", AsPlanted: true}}, Typecheck: Typecheck{Result: Pass},
		Suites: []Suite{{Name: "a", Result: Pass}, {Name: "b", Result: Skip}},
	}
}

func TestGreenNeedsEverything(t *testing.T) {
	if green().Result() != Green || (&Run{}).Result() == Green {
		t.Fatal("the starting points are wrong")
	}
	for name, c := range map[string]struct {
		spoil func(*Run)
		want  Result
	}{
		"no controls":            {func(r *Run) { r.Controls = nil }, Untrusted},
		"a control let through":  {func(r *Run) { r.Controls = append(r.Controls, Control{}) }, Untrusted},
		"a broken autoload":      {func(r *Run) { r.Controls, r.Findings = nil, []Finding{{}} }, Red},
		"no type-check":          {func(r *Run) { r.Typecheck.Result = NotRun }, Red},
		"a type-check finding":   {func(r *Run) { r.Typecheck.Findings = []Finding{{}} }, Red},
		"a suite not run":        {func(r *Run) { r.Suites[1].Result = NotRun }, Red},
		"a suite failed":         {func(r *Run) { r.Suites[1].Result = Fail }, Red},
		"a pass with a finding":  {func(r *Run) { r.Suites[0].Findings = []Finding{{}} }, Red},
		"only skips":             {func(r *Run) { r.Suites[0].Result = Skip }, Red},
		"no suites":              {func(r *Run) { r.Suites = nil }, Red},
		"a check needs no suite": {func(r *Run) { r.Scope, r.Suites = plan.CheckOnly, nil }, Green},
		"controls need no check": {func(r *Run) { r.Scope, r.Typecheck = plan.ControlsOnly, Typecheck{} }, Green},
		"mutate without mutants": {func(r *Run) { r.Scope = MutateScope }, Red},
		"interrupted":            {func(r *Run) { r.Interrupted = true }, Interrupted},
	} {
		run := green()
		if c.spoil(run); run.Result() != c.want {
			t.Errorf("%s: %s, want %s", name, run.Result(), c.want)
		}
	}
}

func TestAPartOfTheSuitesIsNeverPlainGreen(t *testing.T) {
	filtered, sharded, oneTest := green(), green(), green()
	filtered.LeftOut, sharded.Sharded, oneTest.Suites[0].Only = 1, true, []string{"test_a"}
	if got := strings.Join([]string{green().Word(), filtered.Word(), sharded.Word(), oneTest.Word()}, ","); got != "GREEN"+strings.Repeat(",GREEN PARTIAL", 3) {
		t.Error(got)
	}
}

func TestAReportMustFollowFromItsContent(t *testing.T) {
	data, _ := green().JSON()
	if run, err := Parse(data); err != nil || run.Result() != Green {
		t.Fatalf("%v", err)
	}
	for _, change := range [][2]string{{`"as_planted": true`, `"as_planted": false`}, {`"skip"`, `"new"`}, {`"version": 1`, `"version": 2`}, {`"version": 1,`, ``}} {
		if _, err := Parse(bytes.Replace(data, []byte(change[0]), []byte(change[1]), 1)); err == nil {
			t.Errorf("accepted with %s", change[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	data, _ := green().JSON()
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		if run, err := Parse(data); err == nil && run.Result() == Green && !AllAsPlanted(run.Controls) {
			t.Error("green without controls")
		}
	})
}
