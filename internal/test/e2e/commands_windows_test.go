package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func TestABatchFileGetsItsArgumentsWhole(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, `-- gdgate.toml --
[[suite]]
name = "batch"
command = ['my tools\run.bat', "two words", "a&b", "plain"]
-- my tools/run.bat --
@echo off
sh show.sh %1 %2 %3
-- show.sh --
[ "$1|$2|$3" = 'two words|a&b|plain' ] && echo BATCH TEST: PASS
`)
	gdgate(t, dir).wants(t, 0, "pass  batch")
	gdgate(t, dir, "debug", "batch").wants(t, 3, "BATCH TEST: PASS")
	env.Write(t, filepath.Join(dir, "gdgate.toml"), `suite = [{ command = ['my tools\run', "%PATH%"] }]`)
	gdgate(t, dir).wants(t, 1, "cmd.exe would change")
}

func TestAProgramThatWindowsCannotStartIsExplained(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, `-- gdgate.toml --
[[suite]]
command = "./suite.sh"
[[suite]]
command = "suite.bat"
-- suite.sh --
#!/bin/sh
-- suite.bat --
`)
	gdgate(t, dir).wants(t, 1, "name the program that runs it", `write "./suite.bat"`)
}

func TestNamesMayBeTypedInAnyLetterCaseAndPathsBeLong(t *testing.T) {
	t.Parallel()
	deep := strings.Repeat("a long name/", 25) + "state"
	dir := env.Project(t, "-- Game/gdgate.toml --\n[[suite]]\nname = 'long'\ncommand = ['sh', '-c', 'cat \"$1\"', 'sh', '"+deep+"']\n-- Game/"+deep+" --\nLONG TEST: PASS\n")
	gdgate(t, dir, "--cached", "-C", strings.ToUpper(dir)+`\GAME\`, "LONG").wants(t, 0, "pass  long")
	info, _ := os.Stat(filepath.Join(dir, "Game", deep))
	env.Write(t, filepath.Join(dir, "Game", deep), "LONG TEST: FAIL\n")
	if err := os.Chtimes(filepath.Join(dir, "Game", deep), info.ModTime(), info.ModTime()); err != nil {
		t.Fatal(err)
	}
	gdgate(t, dir, "--cached", "-C", strings.ToUpper(dir)+`\GAME\`, "LONG").wants(t, 1, "fail-verdict")
}
