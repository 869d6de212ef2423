package rules_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
	"gdgate/internal/rules/ruletest"
	"gdgate/internal/test/engines"
	"gdgate/internal/test/env"
)

var update = flag.Bool("update", false, "write docs/reference/rules.md")

// subjectOf leaves out addons/, takes tests/ for tests, and attic/ for what nothing reaches.
func subjectOf(t *testing.T, game *project.Project) *rules.Subject {
	subject := rules.NewSubject(infer.New(game, engines.Classes(t, game.Major())))
	subject.EngineIsOlder = game.Minor() > 6
	subject.Covers = func(name string) bool { return !project.InAddons(name) }
	subject.IsTest = func(name string) bool { return strings.HasPrefix(name, "tests/") }
	subject.Reaches = func(name string) bool { return !strings.HasPrefix(name, "attic/") }
	return subject
}

func judgeBy(chosen ...*rules.Rule) ruletest.Judge {
	return func(t *testing.T, game *project.Project) (findings []gates.Finding) {
		subject := subjectOf(t, game)
		for _, rule := range chosen {
			if rule.Run != nil {
				findings = append(findings, rule.Judge(subject)...)
			}
		}
		return findings
	}
}

func TestRules(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(string(rule.ID), func(t *testing.T) {
			t.Run("healthy", func(t *testing.T) { ruletest.Marked(t, rule.Repaired(), judgeBy(rules.All()...)) })
			if rule.Run == nil {
				return
			}
			t.Run("planted", func(t *testing.T) { ruletest.Marked(t, rule.Planted, judgeBy(rule)) })
			if ruletest.Archives(t, "testdata/"+string(rule.ID)+".*txtar", judgeBy(rule)) == 0 {
				t.Errorf("there is no testdata/%s.txtar", rule.ID)
			}
		})
	}
}

func TestEachArchiveIsOfARule(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		if id, _, _ := strings.Cut(filepath.Base(path), "."); rules.Find(gates.Kind(id)) == nil {
			t.Errorf("%s is named after no rule, so nothing runs it", path)
		}
	}
}

func TestTheManualIsUpToDate(t *testing.T) {
	path := env.Path("docs", "reference", "rules.md")
	if *update {
		env.Write(t, path, rules.Manual())
	}
	if page, _ := os.ReadFile(path); string(page) != rules.Manual() {
		t.Error("docs/reference/rules.md is out of date; run `go test ./internal/rules -update`")
	}
}

func marksIn(example rules.Example) (count int) {
	for _, file := range example.Files() {
		count += len(file.Marks)
	}
	return count
}

// triesExamples reports whether the tests of a package try the examples of its rules.
func triesExamples(check string) bool {
	paths, _ := filepath.Glob(env.Path("internal", "*", check, "*_test.go"))
	return slices.ContainsFunc(paths, func(path string) bool {
		source, _ := os.ReadFile(path)
		return strings.Contains(string(source), `ruletest.Examples(t, "`+check+`"`)
	})
}

func TestEachRuleIsWhole(t *testing.T) {
	id := regexp.MustCompile(`^[a-z]+(-[a-z]+)+$`)
	for _, rule := range rules.All() {
		for lack, lacks := range map[string]bool{
			"an id of its own, in lower case":      rules.Find(rule.ID) != rule || !id.MatchString(string(rule.ID)),
			"a known group":                        rules.FindGroup(rule.Group) == nil,
			"a grade":                              rule.Grade == "",
			"a topic, if it is a leftover":         (rule.Grade == gates.Leftover) != (rule.Topic != ""),
			"a title, a fault and a repair":        rule.Title == "" || rule.Fault == "" || rule.Repair == "",
			"a plant with one marked line":         marksIn(rule.Planted) == 0 || rule.Run != nil && marksIn(rule.Planted) > 1,
			"a function, or a check that tries it": (rule.Run != nil) == triesExamples(rule.FoundBy),
			"a healthy example with no mark":       len(rule.Healthy.Files()) == 0 || marksIn(rule.Repaired()) != 0,
		} {
			if lacks {
				t.Errorf("%s needs %s", rule.ID, lack)
			}
		}
	}
}

func TestAPlaceCountsCharactersInTheFileAsItIsStored(t *testing.T) {
	dir := env.Project(t, `-- project.godot --
config_version=5
-- a.gd --
var o
func f():
	print("é"); return o is Node and is_instance_valid(o)
-- b.tscn --
[sub_resource type="GDScript" id="1"]
script/source = "var o; func f(): return o is Node and is_instance_valid(o)
func g():
	print(\"\"); return o is Node and is_instance_valid(o)"
`)
	game, err := project.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	places := 0
	for _, finding := range judgeBy(rules.Find("freed-before-guard"))(t, game) {
		for _, at := range finding.Places() {
			places++
			text, _ := os.ReadFile(game.Abs(strings.TrimPrefix(at.File, "res://")))
			line := []rune(strings.Split(string(text), "\n")[at.Line-1])
			if got := string(line[at.Column-1 : at.EndColumn-1]); got != "o is Node" {
				t.Errorf("%s is %q", at, got)
			}
		}
	}
	if places != 3 {
		t.Errorf("found %d places", places)
	}
}
