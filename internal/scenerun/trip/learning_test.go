package trip

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gdgate/internal/scenerun/player"
	"gdgate/internal/test/env"
)

func TestThePlayerLearnsFromWhatFollowsAMove(t *testing.T) {
	engine, dir := env.Godot(t), env.Project(t, "-- project.godot --\nconfig_version=5\n")
	_, _, err := Write(dir, "")
	if err = errors.Join(err, player.Write(dir), os.CopyFS(dir, os.DirFS("testdata"))); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), engine, "--headless", "--fixed-fps", "60", "--quit-after", "600", "--path", dir, "--script", "learning.gd")
	cmd.Env = env.Environ(t.TempDir())
	output, _ := cmd.CombinedOutput()
	if strings.Count(string(output), "\nok ") != 7 || strings.Contains(string(output), "SCRIPT ERROR") {
		t.Errorf("%s", output)
	}
}
