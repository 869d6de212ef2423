package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/test/env"
	"gdgate/internal/test/gittest"
)

const stateProject = `
-- gdgate.toml --
[[suite]]
name = "state"
command = "cat state"
-- state --
STATE TEST: PASS
`

// shell runs a script as a user whose git has no settings but a name.
func shell(t *testing.T, dir, script string, env ...string) ran {
	t.Helper()
	cmd := tool(t, dir, "bash", "-eo", "pipefail", "-c", script)
	cmd.Env = slices.Concat(cmd.Env, gittest.Env(), goCaches(t), env)
	return finish(t, cmd)
}

// publishedCopy is a repository of gdgate's sources as they are now, which stands in for its address.
func publishedCopy(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	shell(t, env.Path(), `tar -c --exclude=./.git --exclude=./dist --exclude=./gdgate --exclude=.godot --exclude=.gdgate . | tar -x -C "$TO"
		cd "$TO" && git init -q && git add -A && git commit -qm copy && git tag REF`, "TO="+dir).wants(t, 0)
	return dir
}

func example(t *testing.T, name string) string {
	return readText(t, env.Path("docs", "examples", name))
}

const placeholderAddress = "https://example.invalid/OWNER/gdgate.git"

func TestThePreCommitExample(t *testing.T) {
	t.Parallel()
	config := strings.Replace(example(t, "pre-commit-config.yaml"), placeholderAddress, "file://"+publishedCopy(t), 1)
	environ := []string{"PRE_COMMIT_HOME=" + t.TempDir()}
	for _, id := range []string{"gdgate", "gdgate-system"} {
		dir := env.Project(t, stateProject+"-- .pre-commit-config.yaml --\n"+strings.Replace(config, "id: gdgate", "id: "+id, 1))
		shell(t, dir, "git init -q && pre-commit install && git add -A && git commit -m green", environ...).wants(t, 0, "Passed")
		// A commit that only removes a file gives pre-commit no file to pass on.
		shell(t, dir, "git rm -q --cached state && git commit -m red", environ...).wants(t, 1, "Failed", "\nRED")
	}
}

func TestPreCommitRunsTheGateOnceForACommit(t *testing.T) {
	t.Parallel()
	hooks := env.Project(t, "-- .pre-commit-hooks.yaml --\n"+readText(t, env.Path(".pre-commit-hooks.yaml")))
	shell(t, hooks, "git init -q && git add -A && git commit -qm hooks && git tag REF").wants(t, 0)
	config := strings.NewReplacer(placeholderAddress, "file://"+hooks, "id: gdgate", "id: gdgate-system").Replace(example(t, "pre-commit-config.yaml"))
	dir := env.Project(t, stateProject+"-- .pre-commit-config.yaml --\n"+config)
	got := shell(t, dir, "git init -q && pre-commit install -t pre-commit -t commit-msg -t post-checkout && git add -A && git commit -m green && git checkout -b next",
		"PRE_COMMIT_HOME="+t.TempDir())
	if got.wants(t, 0); strings.Count(got.output, "Passed") != 1 {
		t.Error(got.output)
	}
}

func TestTheLefthookExample(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, stateProject+"-- lefthook.yml --\n"+example(t, "lefthook.yml"))
	shell(t, dir, "git init -q && lefthook install && git add -A && git commit -m green").wants(t, 0, "GREEN")
	shell(t, dir, "git rm -q --cached state && git commit -m red").wants(t, 1, "RED")
}

func TestTheGitLabExample(t *testing.T) {
	t.Parallel()
	type job struct {
		Parallel int
		Script   []string
	}
	var pipeline struct {
		Variables map[string]string
		Default   struct {
			Before []string `yaml:"before_script"`
		}
		Shard, Gate, Export job
	}
	readYAML(t, &pipeline, "docs", "examples", "gitlab-ci.yml")
	dir, bin := env.Project(t, stateProject), t.TempDir()
	pipeline.Variables["GDGATE_REPOSITORY"] = "file://" + publishedCopy(t)
	env := []string{"GOBIN=" + bin, "PATH=" + bin + ":" + os.Getenv("PATH"), "TMPDIR=" + t.TempDir(), "GDGATE_ENGINE_MIRROR=" + engineMirror(t), "CI=true"}
	for name, value := range pipeline.Variables {
		env = append(env, name+"="+strings.ReplaceAll(value, "$CI_PROJECT_DIR", dir))
	}
	run := func(script []string, more ...string) ran {
		return shell(t, dir, strings.Join(script, "\n"), append(more, env...)...)
	}

	run(pipeline.Default.Before).wants(t, 0)
	for index := 1; index <= pipeline.Shard.Parallel; index++ {
		if early := run(pipeline.Gate.Script); early.code == 0 {
			t.Fatalf("green before shard %d\n%s", index, early.output)
		}
		run(pipeline.Shard.Script, fmt.Sprint("CI_NODE_INDEX=", index), fmt.Sprint("CI_NODE_TOTAL=", pipeline.Shard.Parallel)).wants(t, 0)
	}
	run(pipeline.Gate.Script).wants(t, 0, "GREEN  1 suite passed")
	ran{output: readText(t, filepath.Join(dir, "junit.xml"))}.wants(t, 0, `name="state"`)
	run(pipeline.Export.Script).wants(t, 2, "nothing to export")
}

func TestTheExamplesInThePagesOnHooksAndCI(t *testing.T) {
	t.Parallel()
	manual := env.Manual(t)
	script := "git init -q\n"
	for _, line := range regexp.MustCompile(`(?m)^(?:\$ )?(gdgate .*\n)`).FindAllStringSubmatch(manual["docs/hook.md"]+manual["docs/ci.md"], -1) {
		script += line[1]
	}
	dir := env.Project(t, strings.Replace(stateProject, "[[suite]]", firstExample(t, "docs/hook.md", "toml")+"[[suite]]", 1))
	shell(t, dir, script).wants(t, 0, "installed", "removed", "\nGREEN  1 suite passed")
}

// As a local action, action.yml is held by actionlint to the inputs and outputs that the examples use.
func TestTheWorkflowsPassActionlint(t *testing.T) {
	t.Parallel()
	archive := "-- .git/HEAD --\n-- action/action.yml --\n" + readText(t, env.Path("action.yml")) +
		"-- .github/workflows/ci.yml --\n" + readText(t, env.Path(".github", "workflows", "ci.yml"))
	for _, name := range []string{"github.yml", "github-shards.yml"} {
		archive += "-- .github/workflows/" + name + " --\n" + strings.ReplaceAll(example(t, name), "OWNER/gdgate@REF", "./action")
	}
	dir := env.Project(t, archive)
	finish(t, tool(t, dir, "actionlint")).wants(t, 0)
	shell(t, dir, "sed -i.old s/godot-version/godot/ .github/workflows/github.yml && actionlint").wants(t, 1, `input "godot" is not defined`)
}
