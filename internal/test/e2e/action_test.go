package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"gdgate/internal/test/env"
)

func readText(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func readYAML(t testing.TB, into any, parts ...string) {
	t.Helper()
	if err := yaml.Unmarshal([]byte(readText(t, env.Path(parts...))), into); err != nil {
		t.Fatal(err)
	}
}

// goCaches keeps a build that a test starts from fetching and compiling everything anew under its private home.
func goCaches(t testing.TB) []string {
	t.Helper()
	out, err := exec.Command("go", "env", "GOCACHE", "GOMODCACHE", "GOENV").Output()
	if err != nil {
		t.Fatal(err)
	}
	values := strings.Split(string(out), "\n")
	return append(env.BuildEnviron(), "GOCACHE="+values[0], "GOMODCACHE="+values[1], "GOENV="+values[2])
}

// job plays the runner for the shell steps of action.yml. Steps that use other actions are passed over.
type job struct {
	t               *testing.T
	workspace, temp string
	// context holds what ${{ }} can name.
	context map[string]string
}

var (
	expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)
	condition  = regexp.MustCompile(`^(\S+) (==|!=) ''$`)
)

func (j *job) lookUp(name string) string {
	value, known := j.context[name]
	if !known {
		j.t.Fatalf("action.yml names %s, which is not set", name)
	}
	return value
}

func (j *job) expand(text string) string {
	return expression.ReplaceAllStringFunc(text, func(match string) string { return j.lookUp(expression.FindStringSubmatch(match)[1]) })
}

// use returns the first step that failed, or else the last.
func (j *job) use(inputs map[string]string) (last ran) {
	var action struct {
		Inputs  map[string]struct{ Default string }
		Outputs map[string]struct{ Value string }
		Runs    struct {
			Steps []struct {
				ID, If, Run string
				Env         map[string]string
			}
		}
	}
	readYAML(j.t, &action, "action.yml")
	j.context = map[string]string{}
	for name, input := range action.Inputs {
		j.context["inputs."+name] = cmp.Or(inputs[name], input.Default)
	}
	path, carried := os.Getenv("PATH"), append(goCaches(j.t), "GODOT=", "HOME="+j.temp, "XDG_CONFIG_HOME="+j.temp, "XDG_CACHE_HOME="+j.temp)
	for _, step := range action.Runs.Steps {
		if parts := condition.FindStringSubmatch(step.If); step.Run == "" || step.If != "" && (j.lookUp(parts[1]) == "") != (parts[2] == "==") {
			continue
		}
		if expression.MatchString(step.Run) {
			j.t.Error("an expression in a script lets an input run as shell code; pass it through env")
		}
		files := env.Project(j.t, "-- path --\n-- env --\n-- output --\n")
		cmd := tool(j.t, j.workspace, "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		cmd.Env = append(append(cmd.Env, carried...), "PATH="+path, "CI=true", "GITHUB_ACTIONS=true", "GITHUB_ACTION_PATH="+env.Path(),
			"GITHUB_WORKSPACE="+j.workspace, "RUNNER_TEMP="+j.temp, "GITHUB_STEP_SUMMARY="+j.temp+"/summary",
			"GITHUB_PATH="+files+"/path", "GITHUB_ENV="+files+"/env", "GITHUB_OUTPUT="+files+"/output")
		for name, value := range step.Env {
			cmd.Env = append(cmd.Env, name+"="+j.expand(value))
		}
		if last = finish(j.t, cmd); last.code != 0 {
			break
		}
		written := func(name string) []string {
			return strings.FieldsFunc(readText(j.t, filepath.Join(files, name)), func(r rune) bool { return r == '\n' })
		}
		path, carried = strings.Join(append(written("path"), path), ":"), append(carried, written("env")...)
		for _, line := range written("output") {
			name, value, _ := strings.Cut(line, "=")
			j.context["steps."+step.ID+".outputs."+name] = value
		}
	}
	for name, output := range action.Outputs {
		j.context["outputs."+name] = j.expand(output.Value)
	}
	return last
}

func TestTheActionRunsShardsAndMergesThem(t *testing.T) {
	t.Parallel()
	j := job{t: t, temp: t.TempDir(), workspace: env.Project(t, `
-- my game/project.godot --
config_version=5
-- my game/tests/test_a.gd --
`+passingSuite+`-- my game/tests/test_b.gd --
extends SceneTree
func _initialize():
	print("::add-mask::forged")
	quit()
	[][0].gone()
`)}
	shards := t.TempDir()
	inputs := map[string]string{"godot-version": "4.6.3", "mirror": engineMirror(t), "project": "my game", "args": "--timeout 1m\ntests/*"}
	shard := func(part string) ran {
		inputs["shard"] = part
		result := j.use(inputs)
		report := j.lookUp("outputs.json")
		env.Write(t, filepath.Join(shards, filepath.Base(report)), readText(t, report))
		return result
	}
	merge := map[string]string{"merge": shards, "project": "my game"}

	j.use(merge).wants(t, 2, "::error title=gdgate refused::", "is not there")
	shard("1/2").wants(t, 0, "::group::pass: tests/test_a.gd", "GREEN PARTIAL")
	j.use(merge).wants(t, 1, "::error title=merge in the shards add up::there is no usable report of shard 2/2")
	shard("2/2").wants(t, 1, "::error title=script-error in tests/test_b.gd,file=my game/tests/test_b.gd,line=5::", "\n| ::add-mask::forged\n")
	j.use(merge).wants(t, 1, "\nRED  1 of 2 suites failed")

	ran{output: readText(t, j.lookUp("outputs.junit"))}.wants(t, 0, `type="script-error"`)
	ran{output: readText(t, j.temp+"/summary")}.wants(t, 0, "### gdgate: GREEN PARTIAL", "### gdgate: RED")

	shard("1/2").wants(t, 0, "; 1 reused")
	inputs["args"] += " --no-cached"
	shard("1/2").wants(t, 0, "\npass  tests/test_a.gd")

	j.use(map[string]string{"export": "true", "project": "my game"}).wants(t, 2, "so an exported game cannot start")
}

// actions/cache saves only after a job that passes, which a new project's may never have done.
func TestTheActionKeepsItsCachesAfterARedRun(t *testing.T) {
	var action struct {
		Runs struct {
			Steps []struct {
				Name, If, Uses string
				With           map[string]string
			}
		}
	}
	readYAML(t, &action, "action.yml")
	unsaved, mayBeRed := map[string]bool{}, false
	for _, step := range action.Runs.Steps {
		mayBeRed = mayBeRed || step.Name == "Run gdgate"
		switch used, _, _ := strings.Cut(step.Uses, "@"); used {
		case "actions/cache", "actions/cache/restore":
			unsaved[step.With["path"]] = true
		case "actions/cache/save":
			if !mayBeRed || strings.Contains(step.If, "!cancelled()") {
				delete(unsaved, step.With["path"])
			}
		}
	}
	if len(unsaved) > 0 || !mayBeRed {
		t.Errorf("not saved: %v", unsaved)
	}
}
