package cache

import (
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/executor"
	"gdgate/internal/sys/reads"
	"gdgate/internal/test/env"
)

// afterRun keeps the result of a suite that has read one file, and returns a way to recall it.
func afterRun(t *testing.T, command, file, code string) (holds func() bool) {
	root := env.Project(t, "-- .gdgate/sums --\n-- "+file+" --\n"+code+"\n")
	work := executor.Work{Name: "suite", RunsProject: true}
	c, seen := open(t, root), reads.NewLog()
	seen.Add(filepath.Join(root, file))
	if strings.Contains(command, "GODOT") {
		seen.Add(filepath.Join(root, "project.binary"))
	}
	if command != "" {
		work.Commands = []string{command}
	}
	c.Keep(work, seen, 4)
	c.Save(func(string) bool { return true })
	return func() bool { return open(t, root).Recall(work, new(int)).Holds() }
}

func TestWhatNoReadShows(t *testing.T) {
	// Each case ends when it is recalled at all, after any variable changes, after one that is not a CI job's, or never.
	for _, c := range []struct{ ends, command, file, code string }{
		{"at once", "", "a.gd", "return Time.get_unix_time_from_system() < END"},
		{"at once", "", "a.gd", "var day = Time.get_date_dict_from_system().weekday"},
		{"at once", "", "a.gd", "OS.get_datetime()"},
		{"at once", "", "a.gd", "OS.get_unix_time()"},
		{"at once", "", "a.gd", "FileAccess.get_modified_time(path)"},
		{"at once", "", "addons/events/a.gd", `Time.call("get_datetime_string_from_system")`},
		{"at once", "", "a.tscn", "script/source = \"extends Node\nvar at = Time.get_time_dict_from_system()\""},
		{"at once", "", "a.cs", "var now = DateTime.UtcNow;"},
		{"at once", "", "a.gd", `OS.execute("date", ["+%s"], out)`},
		{"at once", "sh a.sh", "a.sh", `[ "$(date +%Y)" -lt 2030 ]`},
		{"at once", "sh a.sh", "a.sh", "[ baked -nt map ]"},
		{"at once", "sh check", "check", "find . -newer baked"},
		{"at once", "make -q baked", "Makefile", ""},
		{"at once", "python3 a.py", "lib/b.py", "assert os.path.getmtime(a) > 0"},
		{"at once", "python3 a.py", "a.py", "assert time.time() < END"},
		{"at once", "node a.js", "a.js", "if (Date.now() > END) fail()"},
		{"at once", "$GODOT -s a.gd", "a.gd", "Time.get_unix_time_from_system()"},
		{"any", "", "a.gd", `OS.get_environment("GAME_" + key)`},
		{"any", "", "a.gd", `OS.has_environment("A") and OS.has_environment(key)`},
		{"any", "", "a.gd", "keys.map(OS.get_environment)"},
		{"any", "", "a.gd", "OS.get_environment(\n\"GAME_%s\" % key)"},
		{"not the job's", "python3 a.py", "a.py", "import rules # and nothing else"},
		{"not the job's", "sh a.sh", "a.sh", "# up to date\necho make it so"},
		{"not the job's", "cat a.json", "a.json", `{"date": 1}`},
		{"not the job's", "gdlint .", "a.gd", "Time.get_unix_time_from_system()"},
		{"not the job's", "", "a.gd", `OS.execute("python3", ["a.py"])`},
		{"never", "", "a.gd", `OS.get_environment("LEVEL") + str(Time.get_ticks_msec()) + $Timer.get_time_left()`},
		{"never", "", "a.gd", "# Time.get_unix_time_from_system()\nvar date = Time.get_unix_time_from_datetime_string(text)"},
		{"never", "", "a.tscn", `script/source = "var level = OS.get_environment(\"LEVEL\")"`},
		{"never", "", "addons/gut/gut.gd", "Time.get_unix_time_from_system()"},
		{"never", "", "addons/gdUnit4/src/report.gd", "Time.get_date_string_from_system()"},
	} {
		t.Run(strings.Fields(c.ends)[0], func(t *testing.T) {
			holds, ends := afterRun(t, c.command, c.file, c.code), "never"
			for _, step := range [][2]string{{"at once", "SHLVL"}, {"any", "GITHUB_RUN_ID"}, {"not the job's", "PYTHONPATH"}} {
				t.Setenv(step[1], "another")
				if !holds() {
					ends = step[0]
					break
				}
			}
			if ends != c.ends {
				t.Errorf("%+v ends %s", c, ends)
			}
		})
	}
}

func TestWhereReadsAreAssumedASuiteThatAsksGitAlwaysRuns(t *testing.T) {
	for code, want := range map[string]bool{"git describe --tags": false, "cat digits.txt": true} {
		root := env.Project(t, "-- .gdgate/sums --\n-- a.sh --\n"+code+"\n")
		work := executor.Work{Name: "suite", RunsProject: true, Commands: []string{"sh a.sh"}, Anything: true}
		c := open(t, root)
		c.before, c.blind = surveyOf(c.plan), "not here"
		c.Keep(work, nil, 4)
		c.enterPending()
		c.record.store(c.path)
		if open(t, root).Recall(work, new(int)).Holds() != want {
			t.Errorf("%s: holds is not %t", code, want)
		}
	}
}
