package shard_test

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// greenShard is shard 1 or 2 of the suites a and b.
func greenShard(index int) *report.Run {
	p := &plan.Plan{Suites: []plan.Suite{{Name: "a"}, {Name: "b"}}}
	run := &report.Run{
		Engine: "4.6.3", Sharded: true, LeftOut: 1, Controls: []report.Control{{Name: "control", AsPlanted: true}},
		Typecheck: report.Typecheck{Result: report.Pass}, Suites: []report.Suite{{Name: p.Suites[index-1].Name, Result: report.Pass}},
	}
	sources := report.Sources{Tree: "tree", Digests: map[string]string{"tests": "1"}}
	run.Shard = shard.Shard{Index: index, Count: 2}.Record(run, p, p.Suites, sources, "rules")
	return run
}

func encode(t testing.TB, run *report.Run) []byte {
	t.Helper()
	data, err := run.JSON()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// merge gives nil if a report is refused.
func merge(reports ...[]byte) *report.Run {
	var parts []shard.Part
	for _, data := range reports {
		part, err := shard.ParsePart("report.json", data)
		if err != nil {
			return nil
		}
		parts = append(parts, part)
	}
	return shard.Merge(parts, nil)
}

func TestOneSpoiltShardDecidesTheMerge(t *testing.T) {
	const refused = report.Result("refused")
	for name, c := range map[string]struct {
		spoil func(*report.Run)
		want  report.Result
		gap   string
	}{
		"nothing":           {func(*report.Run) {}, report.Green, ""},
		"skips":             {func(r *report.Run) { r.Suites[0].Result = report.Skip }, report.Green, ""},
		"has no git":        {func(r *report.Run) { r.Shard.Sources.Tree = "" }, report.Green, ""},
		"suite failed":      {func(r *report.Run) { r.Suites[0].Result = report.Fail }, report.Red, ""},
		"suite not run":     {func(r *report.Run) { r.Suites[0].Result = report.NotRun }, report.Red, ""},
		"type-check failed": {func(r *report.Run) { r.Typecheck.Result = report.Fail }, report.Red, ""},
		"no type-check":     {func(r *report.Run) { r.Typecheck.Result = report.NotRun }, report.Red, ""},
		"broken project":    {func(r *report.Run) { r.Findings = []report.Finding{{Message: "autoload"}} }, report.Red, ""},
		"control passed":    {func(r *report.Run) { r.Controls[0].AsPlanted = false }, report.Untrusted, ""},
		"no controls":       {func(r *report.Run) { r.Controls = nil }, report.Red, "is untrusted"},
		"interrupted":       {func(r *report.Run) { r.Interrupted = true }, report.Red, "was interrupted"},
		"suite dropped":     {func(r *report.Run) { r.Suites = nil }, report.Red, "no shard ran b"},
		"suite doubled":     {func(r *report.Run) { r.Suites = append(r.Suites, greenShard(1).Suites...) }, report.Red, "more than one shard ran a"},
		"suite unplanned":   {func(r *report.Run) { r.Suites = append(r.Suites, report.Suite{Name: "c", Result: report.Pass}) }, report.Red, "the plan does not"},
		"other engine":      {func(r *report.Run) { r.Shard.Engine = "4.5" }, report.Red, "the same engine"},
		"other commit":      {func(r *report.Run) { r.Shard.Sources.Tree = "other" }, report.Red, "different commits"},
		"a file more":       {func(r *report.Run) { r.Shard.Sources.Digests["new.gd"] = "1" }, report.Red, "differ in new.gd"},
		"other plan":        {func(r *report.Run) { r.Shard.Plan = "other" }, report.Red, "another plan"},
		"other suites":      {func(r *report.Run) { r.Shard.Planned = []string{"b"} }, report.Red, "another plan"},
		"other filter":      {func(r *report.Run) { r.Shard.Filtered = 1 }, report.Red, "another plan"},
		"other count":       {func(r *report.Run) { r.Shard.Count = 3 }, report.Red, "another split"},
		"same index":        {func(r *report.Run) { r.Shard.Index = 1 }, report.Red, "the same shard"},
		"no such index":     {func(r *report.Run) { r.Shard.Index = 3 }, refused, ""},
		"no digests":        {func(r *report.Run) { r.Shard.Sources.Digests = nil }, refused, ""},
		"no shard":          {func(r *report.Run) { r.Shard = nil }, refused, ""},
		"nothing planned":   {func(r *report.Run) { r.Shard.Planned = nil }, refused, ""},
		"negative count":    {func(r *report.Run) { r.Shard.Filtered = -1 }, refused, ""},
		"no plan":           {func(r *report.Run) { r.Shard.Plan = "" }, refused, ""},
		"no engine":         {func(r *report.Run) { r.Shard.Engine = "" }, refused, ""},
		"only a check":      {func(r *report.Run) { r.Scope = plan.CheckOnly }, refused, ""},
	} {
		second := greenShard(2)
		c.spoil(second)
		got, gaps := refused, ""
		if run := merge(encode(t, greenShard(1)), encode(t, second)); run != nil {
			got, gaps = run.Result(), strings.Join(run.Gaps, "\n")
		}
		if got != c.want || !strings.Contains(gaps, c.gap) || c.gap == "" && gaps != "" {
			t.Errorf("%s: got %s, with gaps %q", name, got, gaps)
		}
	}
}

func TestShardsAreHeldToTheCheckout(t *testing.T) {
	parts := func(first, second *report.Run) []shard.Part {
		return []shard.Part{{File: "1.json", Run: first}, {File: "2.json", Run: second}}
	}
	checkout := greenShard(1).Shard.Sources
	stale, alsoStale := greenShard(1), greenShard(2)
	stale.Shard.Sources.Digests["tests"], alsoStale.Shard.Sources.Digests["tests"] = "old", "old"
	if run := shard.Merge(parts(greenShard(1), greenShard(2)), &checkout); run.Result() != report.Green {
		t.Errorf("fresh shards: %q", run.Gaps)
	}
	if run := shard.Merge(parts(stale, alsoStale), &checkout); run.Result() != report.Red {
		t.Error("stale shards that agree with each other are green")
	}
	if gaps := shard.Merge(parts(stale, greenShard(2)), &checkout).Gaps; len(gaps) != 2 || !strings.Contains(gaps[1], "shard 1/2") {
		t.Errorf("the stale shard alone should be blamed: %q", gaps)
	}
}

func TestAMergeKeepsTheWorstTypecheckAndOneScope(t *testing.T) {
	first, second := greenShard(1), greenShard(2)
	first.Typecheck.Result, second.Typecheck.Result = report.NotRun, report.Fail
	if got := merge(encode(t, first), encode(t, second)).Typecheck.Result; got != report.Fail {
		t.Errorf("the type-check is %s", got)
	}
	second.Scope = report.MutateScope
	if gaps := shard.Merge([]shard.Part{{Run: greenShard(1)}, {Run: second}}, nil).Gaps; len(gaps) == 0 || !strings.Contains(gaps[0], "another split") {
		t.Errorf("gaps %q", gaps)
	}
}

func TestShardsThatAllSkipAreNotGreen(t *testing.T) {
	first, second := greenShard(1), greenShard(2)
	first.Suites[0].Result, second.Suites[0].Result = report.Skip, report.Skip
	if got := merge(encode(t, first), encode(t, second)).Result(); got != report.Red {
		t.Errorf("got %s", got)
	}
}

func TestAMissingShardWithNoSuitesIsStillMissed(t *testing.T) {
	first, second := greenShard(1), greenShard(2)
	first.Shard.Count, second.Shard.Count = 3, 3
	if run := merge(encode(t, first), encode(t, second)); run.Result() != report.Red || !strings.Contains(run.Gaps[0], "shard 3/3") {
		t.Errorf("got %s, with gaps %q", run.Result(), run.Gaps)
	}
}

func TestAReportCutAnywhereIsRefused(t *testing.T) {
	data := encode(t, greenShard(1))
	for length := range len(data) - len("\n") {
		if _, err := shard.ParsePart("cut.json", data[:length]); err == nil {
			t.Fatalf("read the first %d of %d bytes", length, len(data))
		}
	}
}

func TestAReportAboveTheLimitIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big.json")
	if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Truncate(path, shard.ReportLimit+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := shard.ReadFile(path); err == nil || !strings.Contains(err.Error(), "limit of 32 MiB") {
		t.Errorf("got %v", err)
	}
}

// FuzzMerge joins any bytes to a green first shard. Green must mean that they were the second.
func FuzzMerge(f *testing.F) {
	first, second := encode(f, greenShard(1)), encode(f, greenShard(2))
	for _, seed := range [][]byte{first, second, second[:len(second)/2], append(slices.Clone(second), second...), nil, []byte("null"),
		[]byte(`{"version":1,"result":"untrusted","shard":{"index":2,"count":9999999999}}`),
		bytes.Replace(second, []byte(`"pass"`), []byte(`"fail"`), 1),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		run := merge(first, data)
		if run == nil {
			return
		}
		if again, err := report.Parse(encode(t, run)); err != nil || again.Result() != run.Result() {
			t.Fatalf("the merged report does not read back: %v", err)
		}
		if run.Result() != report.Green {
			return
		}
		got, want := must(shard.ParsePart("", data)).Run, greenShard(2)
		got.Shard.Sources.Tree = want.Shard.Sources.Tree // a machine without git has none
		maps.DeleteFunc(got.Shard.Sources.Digests, func(_, digest string) bool { return digest == "" })
		if got.Result() != report.Green || !reflect.DeepEqual(got.Shard, want.Shard) || len(got.Suites) != 1 || got.Suites[0].Name != "b" {
			t.Fatalf("green with %s", data)
		}
	})
}

// FuzzTimings holds that no timings file can lose or double a suite.
func FuzzTimings(f *testing.F) {
	for _, seconds := range []float64{0, 0.4, -1, 1e300} {
		run := greenShard(1)
		run.Suites[0].Seconds = seconds
		f.Add(encode(f, run))
	}
	suites, path := []plan.Suite{{Name: "a"}, {Name: "b"}}, filepath.Join(f.TempDir(), "timings.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o644); err != nil {
			t.Fatal(err)
		}
		timings, _ := shard.ReadTimings(path)
		first, second := plan.Shard{Index: 1, Count: 2}.Narrow(suites, timings), plan.Shard{Index: 2, Count: 2}.Narrow(suites, timings)
		if len(first) != 1 || len(second) != 1 || first[0].Name == second[0].Name {
			t.Fatalf("split into %v and %v", namesOf(first), namesOf(second))
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
