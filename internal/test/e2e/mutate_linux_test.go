package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

// hangsOnTheMutant scribbles over an asset, and then stands still, once a fault has been planted.
const hangsOnTheMutant = `
-- project.godot --
config_version=4
-- lives.gd --
const LIVES = 3
-- level.txt --
mine
-- gdgate.toml --
[[suite]]
command = "sh tests/run.sh"
-- tests/run.sh --
if grep -q 4 lives.gd; then echo theirs >level.txt; exec sleep 600; fi
grep -q ')' lives.gd || echo 'LIVES TEST: PASS'
`

func TestEndingMutateLeavesTheProjectAsItWas(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		outside := t.TempDir()
		h := &hung{dir: env.Project(t, hangsOnTheMutant), scratch: t.TempDir(), pids: filepath.Join(outside, "pids")}
		before, _ := tree.All(h.dir)
		h.cmd = command(t, patience, h.dir, "mutate", "--godot", env.Godot3(t), "--json", filepath.Join(outside, "report.json"))
		h.cmd.Path = racingProgram(t)
		h.cmd.Env = append(h.cmd.Env, "PIDS="+h.pids, "TMPDIR="+h.scratch)
		h.cmd.Stdout, h.cmd.Stderr = &h.output, &h.output
		if err := h.cmd.Start(); err != nil {
			t.Fatal(err)
		}
		await(t, patience, "the mutant to run", func() bool { return len(h.children()) > 0 })
		if ended := h.end(t, signal); signal == syscall.SIGINT {
			ended.wants(t, 130, "\nINTERRUPTED")
			if report, _ := os.ReadFile(filepath.Join(outside, "report.json")); !strings.Contains(string(report), `"fate": "not-run"`) {
				t.Errorf("the report is %s", report)
			}
		}
		await(t, time.Minute, "the copies to go", h.isClean)
		if after, _ := tree.All(h.dir); len(before) == 0 || !slices.Equal(before, after) {
			t.Errorf("after %v, %v became %v", signal, before, after)
		}
	}
}
