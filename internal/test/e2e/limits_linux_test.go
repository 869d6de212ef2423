package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gdgate/internal/test/env"
)

// flood runs a suite that prints this many bytes from the source, then an error and a pass.
// It returns gdgate's peak memory.
func flood(t *testing.T, source string, bytes int) (peakBytes int64) {
	dir := env.Project(t, fmt.Sprintf(`-- gdgate.toml --
timeout = "30m"
[[suite]]
name = "flood"
command = "sh suite.sh"
-- suite.sh --
echo "the first line"
%s | head -c %d
echo
echo "FLOOD TEST: PASS"
printf '\000\377 SCRIPT ERROR: the last line'
`, source, bytes))
	cmd := command(t, 10*patience, dir)
	finish(t, cmd).wants(t, 1, "script-error: the last line")
	logs, _ := filepath.Glob(filepath.Join(dir, ".gdgate", "logs", "flood*.log"))
	log, _ := os.ReadFile(strings.Join(logs, ""))
	for _, text := range []string{"the first line\n", "bytes of output are cut here", "FLOOD TEST: PASS\n", "[gdgate] script-error: the last line"} {
		if len(log) > 7<<20 || !strings.Contains(string(log), text) {
			t.Errorf("the log has %d bytes, and should have %q", len(log), text)
		}
	}
	return cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10
}

var floods = map[string]string{
	"lines":    "yes 'frame 1234: the player is at (12.5, 40.25), with 3 lives left and 17 enemies in sight'",
	"one line": `yes "$(printf 'a\377\376b')" | tr '\n' '\000'`,
}

func TestALogIsCappedButAllOutputIsJudged(t *testing.T) {
	t.Parallel()
	for _, source := range floods {
		flood(t, source, 8<<20)
	}
}

// asNobody runs gdgate without the right to write in dir or to read what has no permissions,
// which root would have whatever the files say.
func asNobody(t *testing.T, dir string) ran {
	home, err := os.MkdirTemp("", "gdgate-nobody-")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(home)
	cmd := command(t, patience, dir)
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+home)
	if os.Geteuid() == 0 {
		setpriv, err := exec.LookPath("setpriv")
		if err != nil {
			t.Fatal(err)
		}
		cmd.Path, cmd.Args = setpriv, append([]string{"setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"}, cmd.Args...)
	}
	return finish(t, cmd)
}

func TestAReadOnlyProject(t *testing.T) {
	t.Parallel()
	dir := passingProject(t, "-- rules.gd --\nextends Node\n")
	chmod := func(name string, mode os.FileMode) {
		if err := os.Chmod(filepath.Join(dir, name), mode); err != nil {
			t.Fatal(err)
		}
	}
	chmod(".", 0o555)
	defer chmod(".", 0o755)
	asNobody(t, dir).wants(t, 0, ".gdgate cannot be used")

	env.Write(t, filepath.Join(dir, "rules.gd"), "class_name Rules\n")
	asNobody(t, dir).wants(t, 2, "needs an import, but its cache cannot be written")

	chmod("rules.gd", 0)
	asNobody(t, dir).wants(t, 2, "rules.gd: permission denied; make the file readable")
}
