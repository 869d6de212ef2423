package godot

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// locate gives an absolute path, because the engine is started in another folder.
func locate(name, from string) (string, error) {
	// cmd.exe keeps the quotes of set GODOT="...".
	name = strings.Trim(name, `"`)
	if rest, ok := strings.CutPrefix(filepath.ToSlash(name), "~/"); ok {
		home, _ := os.UserHomeDir()
		name = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(name) {
		if path, err := exec.LookPath(name); err == nil && !strings.ContainsAny(name, `/\`) {
			return withoutConsole(path), nil
		}
		name = filepath.Join(from, name)
	}
	path, err := exec.LookPath(executableIn(filepath.Clean(name)))
	return withoutConsole(path), err
}

// executableIn looks inside a macOS bundle, and inside the folder into which Explorer unpacks Godot.exe.zip.
func executableIn(path string) string {
	if strings.HasSuffix(path, ".app") {
		return filepath.Join(path, "Contents", "MacOS", "Godot")
	}
	if namesake := filepath.Join(path, filepath.Base(path)); strings.HasSuffix(path, ".exe") && exists(namesake) {
		return namesake
	}
	return path
}

var consoleEnding = regexp.MustCompile(`(?i)[._]console\.exe$`)

// withoutConsole gives the engine itself for its _console.exe. That wrapper only hands its streams on, and then
// waits for every descendant, so a child that outlives its suite would become a time-out.
func withoutConsole(path string) string {
	if engine := consoleEnding.ReplaceAllString(path, ".exe"); exists(engine) {
		return engine
	}
	return path
}

// ForShell is the path for a command that starts the engine: on Windows, a shell waits only for _console.exe.
func (e Engine) ForShell() string {
	if ending := filepath.Ext(e.Path); strings.EqualFold(ending, ".exe") {
		for _, console := range []string{"_console.exe", ".console.exe"} {
			if path := strings.TrimSuffix(e.Path, ending) + console; exists(path) {
				return path
			}
		}
	}
	return e.Path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
