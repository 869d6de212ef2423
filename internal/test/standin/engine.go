package standin

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

// Engine returns the real Godot 4, unless $ENGINE_TAPES names a folder. Then the test is run twice: on Linux
// it records the real engine there, and on Windows it gets one that replays that as the Windows build would say it.
func Engine(t testing.TB) string {
	t.Helper()
	if os.Getenv("ENGINE_TAPES") == "" {
		return env.Godot(t)
	}
	tapes, dir := filepath.Join(os.Getenv("ENGINE_TAPES"), t.Name()), filepath.Join(t.TempDir(), "Godot Engine")
	if runtime.GOOS != "windows" {
		return cast(t, filepath.Join(dir, "godot"), "record", tapes, env.Godot(t))
	}
	engine := cast(t, filepath.Join(dir, "Godot_win64"), "replay", tapes, cast(t, filepath.Join(dir, "child"), "sleep"))
	return cast(t, filepath.Join(dir, "Godot_win64_console"), "console", engine)
}

// tape is what the engine did in one call.
type tape struct {
	Stdout, Stderr string
	Code           int
	// Imported has the files that an import, or a dump of the classes, wrote.
	Imported map[string][]byte
}

func record(args []string) int {
	tapes, engine, c := args[0], args[1], thisCall()
	path := filepath.Join(tapes, c.key())
	must(os.MkdirAll(tapes, 0o755))
	// Not pipes, which a child of the engine's would hold open.
	stdout, errOut := os.CreateTemp(tapes, "stdout")
	stderr, errErr := os.CreateTemp(tapes, "stderr")
	must(errors.Join(errOut, errErr))
	cmd := exec.Command(engine, os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	// An engine that kills itself has no code.
	recorded := tape{Code: run(cmd) & 0xff, Imported: map[string][]byte{}}
	recorded.Stdout, recorded.Stderr = c.generalise(contentOf(stdout.Name())), c.generalise(contentOf(stderr.Name()))
	if c.imports() {
		cache, _ := filepath.Glob(filepath.Join(c.project, ".godot", "*.*"))
		uids, _ := tree.Visible(c.project)
		for _, file := range uids {
			if strings.HasSuffix(file.Path, ".uid") {
				recorded.Imported[file.Path] = []byte(contentOf(filepath.Join(c.project, file.Path)))
			}
		}
		for _, file := range cache {
			recorded.Imported[".godot/"+filepath.Base(file)] = []byte(contentOf(file))
		}
	}
	if slices.Contains(os.Args, "--dump-extension-api") {
		const api = "extension_api.json"
		recorded.Imported[api] = []byte(contentOf(filepath.Join(c.project, api)))
	}
	data, _ := json.Marshal(recorded)
	must(files.Write(path, data))
	return recorded.play(c, "\n")
}

func replay(args []string) int {
	tapes, child, c := args[0], args[1], thisCall()
	var recorded tape
	if data, err := os.ReadFile(filepath.Join(tapes, c.key())); err != nil || json.Unmarshal(data, &recorded) != nil {
		must(fmt.Errorf("on Linux the engine was never asked for %q", c.question()))
	}
	for name, content := range recorded.Imported {
		path := filepath.Join(c.project, name)
		must(cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)))
	}
	// What these two do is in no output.
	if strings.Contains(c.script(), "OS.alert(") {
		alert()
	}
	if strings.Contains(c.script(), "OS.create_process(") {
		cmd := exec.Command(child)
		cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
		must(cmd.Start())
	}
	return recorded.play(c, "\r\n")
}

func (t tape) play(c call, lineEnd string) int {
	fmt.Fprint(os.Stderr, strings.ReplaceAll(c.localise(t.Stderr), "\n", lineEnd))
	fmt.Fprint(os.Stdout, strings.ReplaceAll(c.localise(t.Stdout), "\n", lineEnd))
	return t.Code
}

// console waits for the engine and all its descendants, as Godot's _console.exe does. They hold its pipes.
func console(args []string) int {
	var stdout, stderr strings.Builder
	cmd := exec.Command(args[0], os.Args[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	code := run(cmd)
	fmt.Fprint(os.Stderr, stderr.String())
	fmt.Fprint(os.Stdout, stdout.String())
	return code
}

func sleep([]string) int {
	time.Sleep(10 * time.Minute)
	return 0
}

func contentOf(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}
