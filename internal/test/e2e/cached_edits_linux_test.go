package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

// editedGame has a suite for each way of coming to a file that a suite's source does not show.
var editedGame = map[string]string{
	"computed": `load("res://rules/rule_%d.gd" % 1).value() > 0`,
	"listed":   `Array(DirAccess.get_files_at("res://data")).all(func(f): return FileAccess.get_file_as_string("res://data/" + f) != "0")`,
	"absent":   `FileAccess.get_file_as_string("res://data/%d.txt" % 4) != "0"`,
	"scene":    `load("res://room" + ".tscn").get_state().get_node_property_value(0, 0).value() > 0`,
	"child":    `OS.execute("sh", ["-c", "! grep -qx 0 outside/?.txt"]) == 0`,
}

const (
	editedSuite = "extends SceneTree\nfunc _initialize():\n\tquit()\n\tprint(\"EDIT TEST: \", \"PASS\" if %s else \"FAIL\")\n"
	editedScene = "[gd_scene format=3]\n[ext_resource type=\"Script\" path=\"res://rules/rule_%d.gd\" id=\"1\"]\n[node name=\"Room\" type=\"Node\"]\nscript = ExtResource(\"1\")\n"
	editedRule  = "extends Node\n%s\nstatic func value() -> int:\n\treturn %s\n"
)

// editor makes random changes to the same files in two folders.
type editor struct {
	*rand.Rand
	t     *testing.T
	dirs  [2]string
	files map[string]string
}

// set takes "" for a file that is not there.
func (e editor) set(name, text string) {
	e.files[name] = text
	for _, dir := range e.dirs {
		if path := filepath.Join(dir, name); text == "" {
			_ = os.Remove(path)
		} else {
			env.Write(e.t, path, text)
		}
	}
}

// rule is mostly sound. One in three builds on a rule with a higher number, so there is no cycle.
func (e editor) rule(number int) string {
	if e.IntN(3) == 0 && number < 3 {
		return fmt.Sprintf(editedRule, fmt.Sprintf(`const Next = preload("rule_%d.gd")`, number+1+e.IntN(3-number)), "Next.value()")
	}
	return fmt.Sprintf(editedRule, "", []string{"0", `"text"`, "1", "2", "3", "4", "5"}[e.IntN(7)])
}

// change edits, adds, deletes or renames a file, and returns a way back.
func (e editor) change() (told string, undo func()) {
	number, pattern := e.IntN(5), []string{"rules/rule_%d.gd", "rules/rule_%d.gd", "data/%d.txt", "outside/%d.txt", "notes/%d.md", "room%d"}[e.IntN(6)]
	name, other := fmt.Sprintf(pattern, number), fmt.Sprintf(pattern, e.IntN(5))
	text := fmt.Sprint(e.IntN(3))
	if strings.HasPrefix(name, "room") {
		name, other, text = "room.tscn", "hall.tscn", fmt.Sprintf(editedScene, number)
	} else if strings.HasSuffix(name, ".gd") {
		text = e.rule(number)
	}
	was, otherWas := e.files[name], e.files[other]
	switch e.IntN(5) {
	case 0:
		told = "delete " + name
		e.set(name, "")
	case 1:
		told = "rename " + name + " to " + other
		e.set(name, "")
		e.set(other, was)
	default:
		told = fmt.Sprintf("write %s: %q", name, text)
		e.set(name, text)
	}
	return told, func() {
		e.set(other, otherWas)
		e.set(name, was)
	}
}

// judged is all of a report that may not depend on the cache.
type judged struct {
	Code      int
	Typecheck struct {
		Result             string
		Findings, Warnings []map[string]any
	}
	Suites []struct {
		Name, Result       string
		Checks             int
		Findings, Warnings []map[string]any
	}
}

// runnerIn keeps the variables from call to call, since another HOME is a change.
func runnerIn(t testing.TB, dir string, variables []string) func(args ...string) ran {
	return func(args ...string) ran {
		cmd := command(t, time.Hour, dir, args...)
		cmd.Env = variables
		return finish(t, cmd)
	}
}

func judge(t testing.TB, run func(args ...string) ran, args ...string) (j judged, reused int) {
	path := filepath.Join(t.TempDir(), "report.json")
	j.Code = run(append(args, "--json", path)...).code
	data, _ := os.ReadFile(path)
	var whole report.Run
	if refused := j.Code == 2; !refused && (json.Unmarshal(data, &j) != nil || json.Unmarshal(data, &whole) != nil) {
		t.Fatalf("exit code %d, with no report", j.Code)
	}
	return j, whole.CountReused()
}

// editAtRandom demands that --cached ends as a full run of a twin does, after each change.
func editAtRandom(t *testing.T, seed uint64, changes int) {
	e := editor{Rand: rand.New(rand.NewPCG(seed, 0)), t: t, dirs: [2]string{passingProject(t), passingProject(t)}, files: map[string]string{}}
	for name, condition := range editedGame {
		e.set("tests/test_"+name+".gd", fmt.Sprintf(editedSuite, condition))
	}
	for i := range 4 {
		e.set(fmt.Sprintf("rules/rule_%d.gd", i), fmt.Sprintf(editedRule, "", "1"))
		e.set(fmt.Sprintf("data/%d.txt", i), "1")
		e.set(fmt.Sprintf("outside/%d.txt", i), "1")
	}
	e.set("room.tscn", fmt.Sprintf(editedScene, 2))
	variables := append(env.Environ(t.TempDir()), "GODOT="+replayingGodot(t))
	runnerIn(t, e.dirs[0], variables)("--cached").wants(t, 0)
	var reds, reuses int
	for range changes {
		told, undo := e.change()
		cached, reused := judge(t, runnerIn(t, e.dirs[0], variables), "--cached")
		full, _ := judge(t, runnerIn(t, e.dirs[1], variables))
		if t.Logf("%s: exit code %d, %d reused", told, full.Code, reused); !reflect.DeepEqual(cached, full) {
			t.Fatalf("seed %d\nwith --cached: %+v\nwithout:       %+v", seed, cached, full)
		}
		if reuses += reused; full.Code != 0 {
			reds++
			undo()
		}
	}
	if reds == 0 || reds == changes || reuses == 0 {
		t.Errorf("%d of %d changes were red, and %d suites reused, which shows nothing", reds, changes, reuses)
	}
}

func TestCachedRunsEndAsFullOnesAfterRandomChanges(t *testing.T) {
	t.Parallel()
	editAtRandom(t, 1, 8)
}
