package html

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/test/env"
)

// newRun is a green run of no suites, with a folder for its logs.
func newRun(t testing.TB) *report.Run {
	base := t.TempDir()
	return &report.Run{
		Base: base, Out: filepath.Join(base, ".gdgate"), Engine: "4.6.3", Started: time.Now(), Seconds: 3,
		Controls:  []report.Control{{Name: "PASS, then a non-zero exit", AsPlanted: true, Want: "exit-code"}},
		Typecheck: report.Typecheck{Result: report.Pass, Scripts: 3},
	}
}

// keep writes a file as a run would, and returns its path in the report.
func keep(t testing.TB, run *report.Run, name, data string) string {
	env.Write(t, filepath.Join(run.Out, name), data)
	return ".gdgate/" + name
}

// noise is a PNG that cannot be compressed.
func noise(width, height int) string {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&out, picture)
	return out.String()
}

// largeRun has suites in four lanes, of which the 700th fails and the first two have a picture.
func largeRun(t testing.TB, suites int, log string) *report.Run {
	run := newRun(t)
	shared := keep(t, run, "shared.log", log)
	for i := range suites {
		run.Suites = append(run.Suites, report.Suite{
			Name: fmt.Sprintf("tests/test_%04d.gd", i+1), Result: report.Pass, Checks: 3, Start: 1 + float64(i/4), Seconds: 0.9, Log: shared,
		})
	}
	run.Suites[0].Artifacts = []string{keep(t, run, "first.png", noise(390, 844))}
	run.Suites[1].Artifacts = []string{keep(t, run, "second.png", noise(844, 390))}
	run.Suites[2].Log = keep(t, run, "needle.log", "start\nfound a Needle (really) here\nend\n")
	run.Suites[699].Result = report.Fail
	run.Suites[699].Findings = []report.Finding{{Reason: gates.ScriptError, Message: "no such rung", File: "tests/test_0700.gd", Line: 52, Source: "\tladder.rung()"}}
	return run
}

// changed is a picture of that size which differs in six pixels, with its files among the suite's artifacts.
func changed(t testing.TB, run *report.Run, suite *report.Suite, name string, width, height int) *report.Picture {
	picture := report.Picture{Name: name, Result: screenshot.Changed, Pixels: 6, Region: []int{width - 100, 30, 3, 2}}
	for suffix, path := range map[string]*string{".before.png": &picture.Before, ".png": &picture.Picture, ".difference.png": &picture.Difference} {
		*path = keep(t, run, fmt.Sprint(len(suite.Pictures), suffix), noise(width, height)+suffix)
		suite.Artifacts = append(suite.Artifacts, *path)
	}
	suite.Pictures = append(suite.Pictures, picture)
	return &suite.Pictures[len(suite.Pictures)-1]
}

// changedRun has a picture that changed, and then one that changed in size.
func changedRun(t testing.TB) *report.Run {
	run := newRun(t)
	suite := report.Suite{Name: "shot:menu.tscn", Result: report.Fail}
	changed(t, run, &suite, "wide", 640, 360)
	resized := changed(t, run, &suite, "grown", 640, 360)
	env.Write(t, filepath.Join(run.Base, resized.Before), noise(320, 200))
	suite.Artifacts = slices.DeleteFunc(suite.Artifacts, func(file string) bool { return file == resized.Difference })
	resized.Difference, resized.Pixels, resized.Region = "", 0, nil
	suite.Findings = []report.Finding{{Reason: gates.PictureChanged, Hint: "baseline    a.png\ndifference  b.png"}}
	run.Controls[0].Want = string(gates.PictureChanged)
	run.Suites = []report.Suite{suite}
	return run
}

// coveredRun has a script with long lines, of which one is partly run and one missed, and a script that all ran.
func coveredRun(t testing.TB) *report.Run {
	run := newRun(t)
	long := strings.Repeat("ladder.rung(); ", 6) + "\n"
	run.Coverage = &report.Coverage{Files: []report.CoveredFile{
		{File: "a.gd", Source: long + long, Lines: []int{1, 2}, Missed: []int{2}, Branches: []report.Branch{{Line: 1}}},
		{File: "b.gd", Source: long, Lines: []int{1}},
	}}
	return run
}

const hostile = `"'></pre></title></textarea></script><script>window.hacked=1</script><img src=x onerror="window.hacked=1" class=hacked><!--{{.}}` + "\x00\x1b[31m\u202e\xff"

// hostileRun has that text in every field that a suite, a configuration or another report can fill.
func hostileRun(t testing.TB) *report.Run {
	const h = hostile
	run := newRun(t)
	findings := []report.Finding{{Reason: h, Message: h, File: h, Line: 1, Source: h, Hint: h}}
	run.Engine, run.Scope, run.Notes, run.Gaps, run.Findings = h, h, []string{h}, []string{h}, findings
	run.Import = &report.Import{Why: h, Log: h}
	run.Controls = append(run.Controls, report.Control{Name: h, Want: h, Got: h, Cause: h, Log: h})
	run.Typecheck = report.Typecheck{Result: report.Fail, Command: h, Findings: findings, Warnings: findings}
	run.Suites = []report.Suite{{
		Name: h, File: h, Result: report.Fail, Start: 1, Seconds: 1, Verdict: h, Skipped: h, Seed: h, Findings: findings, Warnings: findings,
		Tail: []string{h}, Only: []string{h}, Log: keep(t, run, "hostile.log", h), Tests: []report.Test{{Name: h, Result: report.Fail, Message: h, File: h}},
		Artifacts: []string{h, keep(t, run, `"><b class=hacked>.png`, noise(8, 8)), keep(t, run, "drawing.png", "<svg onload='window.hacked=1'/>")},
	}}
	changed(t, run, &run.Suites[0], h, 200, 8).Result = h
	run.Mutation = &report.Mutation{Mutants: []report.Mutant{{File: h, Kind: h, Before: h, After: h, Note: h, Fate: report.Survived}}}
	run.FailsBefore = &report.FailsBefore{Rev: h, Suites: []report.Regression{{Name: h, Evidence: h, Findings: findings}}}
	return run
}

func render(t testing.TB, run *report.Run) string {
	t.Helper()
	page, err := Render(run)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}
