// Package ruletest holds findings against the marked lines of an example.
package ruletest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// Judge returns the findings in a project.
type Judge func(t *testing.T, game *project.Project) []gates.Finding

// Archives runs Marked on each file that matches a pattern.
func Archives(t *testing.T, pattern string, judge Judge) (count int) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			Marked(t, rules.Example(archive), judge)
		})
	}
	return len(paths)
}

// Examples tries the planted and the healthy project of each rule that a check finds. The plant may draw no other rule.
func Examples(t *testing.T, check string, judge Judge) {
	for _, rule := range rules.All() {
		if rule.FoundBy != check {
			continue
		}
		t.Run(string(rule.ID), func(t *testing.T) {
			Marked(t, rule.Repaired(), judge)
			Marked(t, rule.Planted, func(t *testing.T, game *project.Project) []gates.Finding {
				findings := judge(t, game)
				for _, finding := range findings {
					if finding.Rule != rule.ID || finding.Reason != rule.Group {
						t.Errorf("the plant draws %+v", finding)
					}
				}
				return findings
			})
		})
	}
}

// Marked wants a finding on each marked line and on no other. A mark is any part of "RULE GRADE TOPIC: MESSAGE / HINT".
func Marked(t *testing.T, example rules.Example, judge Judge) {
	t.Helper()
	game, err := example.Load(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	want, got := map[string]string{}, map[string]string{}
	for _, file := range example.Files() {
		for line, text := range file.Marks {
			want[rules.AtLine(file.Name, line).String()] = text
		}
	}
	for _, f := range judge(t, game) {
		label := strings.TrimSpace(string(f.Rule) + " " + string(f.Grade) + " " + string(f.Topic))
		for _, place := range f.Places() {
			place.Line = max(place.Line, 1)
			got[place.WholeLine().String()] += label + ": " + f.Message + " / " + f.Hint
		}
	}
	for at, text := range want {
		if strings.Contains(got[at], text) {
			got[at] = text
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-marked +found\n%s", diff)
	}
}
