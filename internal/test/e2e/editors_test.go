package e2e

import (
	"bufio"
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// problemMatcher is the part of a VS Code task that reads a program's output.
type problemMatcher struct {
	Pattern struct {
		Regexp                                      string
		Severity, File, Line, Column, Code, Message int
	}
	Background struct{ BeginsPattern, EndsPattern string }
}

const faultyGame = `-- my ui/hud.gd --
extends Node
func _ready():
	$Gone.show()
-- my ui/hud.tscn --
[gd_scene format=3]
[ext_resource type="Script" path="res://my ui/hud.gd" id="1"]
[node name="Hud" type="Node"]
script = ExtResource("1")
[connection signal="ready" from="." to="." method="gone"]
-- tests/test_errors.gd --
extends SceneTree
func _initialize():
	print("      tests/printed.gd:1: script-error: a suite's own text")
	push_error("it broke")
	print("ERRORS TEST: PASS")
	quit()
-- gdgate.toml --
[warnings]
missing-method = "warn"
`

func TestTheManualsProblemMatcherReadsWhatWatchPrints(t *testing.T) {
	t.Parallel()
	var file struct {
		Tasks []struct {
			Args           []string
			ProblemMatcher problemMatcher
		}
	}
	if err := json.Unmarshal([]byte(firstExample(t, "docs/editors.md", "json")), &file); err != nil {
		t.Fatal(err)
	}
	matcher, dir := file.Tasks[0].ProblemMatcher, passingProject(t, faultyGame)
	cmd := replaying(t, dir, file.Tasks[0].Args...)
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines, pattern := bufio.NewScanner(stdout), matcher.Pattern
	problem, ends := regexp.MustCompile(pattern.Regexp), regexp.MustCompile(matcher.Background.EndsPattern)
	var problems []string
	for lines.Scan() && !ends.MatchString(lines.Text()) {
		if found := problem.FindStringSubmatch(lines.Text()); found != nil && found[pattern.Message] != "" {
			parts := []string{found[pattern.Severity], found[pattern.File], found[pattern.Line], found[pattern.Column], found[pattern.Code]}
			problems = append(problems, strings.Join(parts, "|"))
		}
	}
	want := []string{
		"|my ui/hud.gd|3|2|missing-node", "warning|my ui/hud.tscn|5|1|missing-method", "warning|tests/test_errors.gd|4||engine-error",
	}
	if diff := cmp.Diff(want, problems); diff != "" {
		t.Error(diff)
	}
	_ = os.Remove(dir + "/my ui/hud.tscn")
	lines.Scan() // one line stands between two runs
	if !lines.Scan() || !regexp.MustCompile(matcher.Background.BeginsPattern).MatchString(lines.Text()) {
		t.Errorf("the next run begins with %q", lines.Text())
	}
	_ = cmd.Process.Signal(os.Interrupt)
	_ = cmd.Wait()
}
