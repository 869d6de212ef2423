package unrun_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/check/unrun"
	"gdgate/internal/report"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

var marker = regexp.MustCompile(`#! (.*)`)

// TestMarkedLines wants a finding on each line of testdata that ends in "#! TEXT", with that text in it, and on no other.
// That of one which is certain starts with "red: ", or with "red by default: " if a setting can soften it.
func TestMarkedLines(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want, got := map[string]string{}, map[string]string{}
			for _, file := range archive.Files {
				for index, line := range strings.Split(string(file.Data), "\n") {
					if parts := marker.FindStringSubmatch(line); parts != nil {
						want[fmt.Sprintf("res://%s:%d", file.Name, index+1)] = parts[1]
					}
				}
			}
			p, err := suites.Load(env.Project(t, "-- project.godot --\nconfig_version=5\n"+string(txtar.Format(&txtar.Archive{Files: archive.Files}))))
			if err != nil {
				t.Fatal(err)
			}
			checked, controls := check.RunAll(t.Context(), check.Input{Plan: p, Dir: "/planted"}, []check.Check{unrun.Check{}})
			if !report.AllAsPlanted(controls) {
				t.Errorf("controls: %+v", controls)
			}
			for start, findings := range map[string][]gates.Finding{"red: ": checked.Findings, "warning: ": checked.Warnings} {
				for _, f := range findings {
					at := fmt.Sprintf("%s:%d", f.File, f.Line)
					label := start
					if start == "warning: " && f.Grade == gates.Break {
						label = "red by default: "
					}
					got[at] += label + f.Message
					if want[at] != "" && strings.Contains(got[at], want[at]) {
						got[at] = want[at]
					}
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
