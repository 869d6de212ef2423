package e2e

import (
	"cmp"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/test/env"
)

// plainFolders are those whose cases need no addon.
var plainFolders = []string{"core", "projects", "faults", "defaults", "versions"}

// TestGauntlet judges the planted projects. fixtures/README.md explains their headers.
func TestGauntlet(t *testing.T) {
	t.Parallel()
	for _, folder := range plainFolders {
		runGauntlet(t, folder, replayingGodot(t), nil)
	}
}

// runGauntlet calls prepare, if there is one, with each case's folder before the first call.
func runGauntlet(t *testing.T, folder, godot string, prepare func(t *testing.T, dir string)) {
	paths, _ := filepath.Glob(env.Path("fixtures", "gauntlet", folder, "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("no cases in %s", folder)
	}
	for _, path := range paths {
		t.Run(folder+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			planted := readCase(t, path)
			planted.godot = godot
			planted.write(t, false)
			if prepare != nil {
				prepare(t, planted.dir)
			}
			if godot != env.Godot(t) && planted.one("engine") != "3" {
				recordControls(planted.dir)
			}
			planted.judge(t)
		})
	}
}

type plantedCase struct {
	header map[string][]string
	files  []txtar.File
	dir    string
	godot  string
}

func readCase(t *testing.T, path string) plantedCase {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	planted := plantedCase{header: map[string][]string{}, files: archive.Files, dir: filepath.Join(t.TempDir(), "my game é")}
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(line, ":")
		planted.header[key] = append(planted.header[key], strings.TrimSpace(value))
	}
	return planted
}

func (c plantedCase) one(key string) string { return strings.Join(c.header[key], "") }

// write writes the first files, or those under then/.
func (c plantedCase) write(t *testing.T, second bool) {
	for _, file := range c.files {
		name, later := strings.CutPrefix(file.Name, "then/")
		name, encoded := strings.CutSuffix(name, ".base64")
		if data := file.Data; later == second {
			if encoded {
				data, _ = base64.StdEncoding.DecodeString(string(data))
			}
			env.Write(t, filepath.Join(c.dir, name), string(data))
		}
	}
}

func (c plantedCase) call(t *testing.T, args string, seconds string) ran {
	limit, _ := time.ParseDuration(cmp.Or(seconds, "90") + "s")
	engine := map[string]string{"": c.godot, "3": env.Godot3(t)}[c.one("engine")]
	cmd := command(t, limit, c.dir, strings.Fields(args)...)
	cmd.Env = append(cmd.Env, "GODOT="+cmp.Or(engine, filepath.Join(c.dir, c.one("engine"))), "REAL_GODOT="+env.Godot(t), "REAL_GODOT3="+env.Godot3(t))
	if c.one("import") != "real" {
		cmd.Env = append(cmd.Env, "LIST_CLASSES=1")
	}
	return finish(t, cmd)
}

func (c plantedCase) judge(t *testing.T) {
	if _, twice := c.header["first"]; twice {
		c.call(t, c.one("first"), "").wants(t, 0)
		c.write(t, true)
		for _, name := range c.header["remove"] {
			if err := os.Remove(filepath.Join(c.dir, name)); err != nil {
				t.Fatal(err)
			}
		}
	}
	got := c.call(t, c.one("args"), c.one("within"))
	colour := map[int]string{0: "green", 1: "red", 2: "refused", 3: "untrusted"}[got.code]
	if !slices.Contains(strings.Split(c.one("want"), "|"), colour) {
		t.Fatalf("%s\nexit code %d, want %s\n%s", c.one("why"), got.code, c.one("want"), got.output)
	}
	got.wants(t, got.code, c.header["says"]...)
	lines := strings.Split(strings.TrimSpace(got.output), "\n")
	if last := lines[len(lines)-1]; !strings.HasPrefix(last, strings.ToUpper(colour)) {
		t.Fatalf("the last line is %q", last)
	}
}
