package e2e

import (
	"archive/zip"
	"bytes"
	"crypto/sha512"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gdgate/internal/test/env"
)

// engineMirror serves a release 4.6.3 whose executable starts the engine under test.
func engineMirror(t *testing.T) string {
	t.Helper()
	files, sums := fstest.MapFS{}, ""
	for archive, executable := range map[string]string{
		"linux.x86_64": "Godot_v4.6.3-stable_linux.x86_64", "linux.arm64": "Godot_v4.6.3-stable_linux.arm64", "macos.universal": "Godot.app/Contents/MacOS/Godot",
	} {
		var content bytes.Buffer
		writer := zip.NewWriter(&content)
		launcher := fmt.Appendf(nil, "#!/bin/sh\nexec '%s' \"$@\"\n", env.Godot(t))
		if err := errors.Join(writer.AddFS(fstest.MapFS{executable: {Data: launcher}}), writer.Close()); err != nil {
			t.Fatal(err)
		}
		name := "Godot_v4.6.3-stable_" + archive + ".zip"
		files["4.6.3-stable/"+name] = &fstest.MapFile{Data: content.Bytes()}
		sums += fmt.Sprintf("%x  %s\n", sha512.Sum512(content.Bytes()), name)
	}
	files["4.6.3-stable/SHA512-SUMS.txt"] = &fstest.MapFile{Data: []byte(sums)}
	server := httptest.NewServer(http.FileServerFS(files))
	t.Cleanup(server.Close)
	return server.URL
}

// Git for Windows would give CRLF to the scripts, and to the files that the program embeds.
func TestACloneOnWindowsKeepsItsLineEnds(t *testing.T) {
	t.Parallel()
	attributes, _ := os.ReadFile(env.Path(".gitattributes"))
	dir := env.Project(t, "-- .gitattributes --\n"+string(attributes)+"-- a.gd --\npass\n")
	for _, args := range []string{"init", "add .", "-c core.autocrlf=true checkout-index -a --prefix=clone/"} {
		gitIn(t, dir, strings.Fields(args)...).wants(t, 0)
	}
	if got := readText(t, filepath.Join(dir, "clone", "a.gd")); got != "pass\n" {
		t.Errorf("the clone has %q", got)
	}
}

func TestTheSearchFindsAnInstalledEngine(t *testing.T) {
	t.Parallel()
	dir, home := passingProject(t), t.TempDir()
	env := append(env.Environ(home), "HOME="+home, "GODOT=", "PATH="+home, "GDGATE_ENGINE_MIRROR="+engineMirror(t))
	call := func(args ...string) *exec.Cmd {
		cmd := command(t, time.Minute, dir, args...)
		cmd.Env = env
		return cmd
	}

	finish(t, call("engine", "install", "4.5")).wants(t, 2, "REFUSED", "not found")
	if stdout, _ := call("engine", "install", "4.5").Output(); len(stdout) > 0 {
		t.Errorf("a refusal went where a script would take it for the path: %s", stdout)
	}
	stdout, err := call("engine", "install", "4.6.3").Output()
	path := strings.TrimSuffix(string(stdout), "\n")
	if _, statErr := os.Stat(path); err != nil || statErr != nil {
		t.Fatalf("%v, and printed %q", err, stdout)
	}
	finish(t, call("doctor")).wants(t, 0, filepath.Join("gdgate", "engines", "4.6.3"))
}
