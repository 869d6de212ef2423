package kit

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/command/kit"
)

// Each archive holds a project, and in "want" the suite's whole output. Its comment is the command.
func TestSuiteBase(t *testing.T) {
	t.Parallel()
	archives, err := filepath.Glob("testdata/suites/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no archives", err)
	}
	for _, file := range archives {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			archive := txtar.Parse([]byte(read(t, file)))
			p := withKit(t, "")
			for _, f := range archive.Files {
				p.write(f.Name, string(f.Data))
			}
			command := strings.Fields(string(archive.Comment))
			if strings.Contains(command[0], "=") {
				p.env, command = command[:1], command[1:]
			}
			out, want := p.run(command[0], command[1:]...), read(t, p.dir, "want")
			if passingVerdict.MatchString(want) {
				out.wantClean(t)
			} else if out.state.ExitCode() != 1 {
				t.Errorf("a failing suite ended with %s", out.state)
			}
			if !wildcards(want).MatchString(out.stdout) {
				t.Errorf("got:\n%s\nwant:\n%s\nstderr:\n%s", out.stdout, want, out.stderr)
			}
		})
	}
}

// In a wanted line, "..." stands for the engine's own words.
func wildcards(want string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*") + "$")
}

func TestSearchAndHarnessesRejectPlantedFaults(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("test_tools.gd", read(t, "testdata", "test_tools.gd"))
	p.run("test_tools.gd").wantClean(t)
}

func TestHelpersPassWhatHoldsAndRejectWhatDoesNot(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("test_helpers.gd", read(t, "testdata", "test_helpers.gd"))
	p.run("test_helpers.gd").wantClean(t)
}

func TestKitIsCleanUnderEveryWarning(t *testing.T) {
	t.Parallel()
	var warnings []string
	withKit(t, "").probe("warnings.gd", &warnings)
	if len(warnings) < 40 {
		t.Fatalf("the engine named only these warnings: %v", warnings)
	}
	p := withKit(t, "[debug]\ngdscript/warnings/exclude_addons=false\ngdscript/warnings/directory_rules={}\n"+
		strings.Join(warnings, "=2\n")+"=2\n")
	suite := "extends \"res://addons/gdgate/suite.gd\"\nfunc test_loads() -> void:\n"
	must(t, fs.WalkDir(os.DirFS(p.dir), kit.Dir, func(name string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(name, ".gd") {
			suite += "\tcheck(load(\"res://" + name + "\") != null, \"" + name + "\")\n"
			if regexp.MustCompile(`(?m)^class_name`).MatchString(read(t, p.dir, name)) {
				t.Errorf("%s takes a global class name", name)
			}
		}
		return err
	}))
	p.write("test_loads.gd", suite)
	p.run("test_loads.gd").wantClean(t)

	const planted = "addons/gdgate/contrast.gd"
	p.write(planted, read(t, p.dir, planted)+"\nvar inferred := 1\n")
	if out := p.run("test_loads.gd"); !strings.Contains(out.stderr, "Warning treated as error") {
		t.Errorf("a planted warning was let through:\n%s%s", out.stdout, out.stderr)
	}
}

// Older engines are played by telling the kit that the class is not there.
func TestKitRunsWithoutLogger(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	const watch = "addons/gdgate/internal/error_watch.gd"
	p.write(watch, regexp.MustCompile(`\bLogger\b|\bScriptBacktrace\b`).ReplaceAllString(read(t, p.dir, watch), "NoSuchClass"))
	p.write("test_old.gd", "extends \"res://addons/gdgate/suite.gd\"\nfunc test_one():\n\tcheck(true, \"one\")\n")
	p.run("test_old.gd").wantClean(t)
}
