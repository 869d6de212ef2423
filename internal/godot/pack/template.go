package pack

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"

	"gdgate/internal/godot"
)

// releaseName is the start of a version that names the folder of its templates, as in 4.6.3.stable.mono.
var releaseName = regexp.MustCompile(`^\d+(?:\.\d+)+\.[a-z]+\d*(?:\.mono)?`)

// DebugTemplate is the path of the installed debug template for this engine and this system, or "".
// That of macOS is an archive, and is not used.
func DebugTemplate(engine godot.Engine) string {
	if engine.Major != 4 {
		return ""
	}
	machine := map[string]string{"amd64": "x86_64", "arm64": "arm64"}[runtime.GOARCH]
	var name, dataDir string
	switch runtime.GOOS {
	case "linux":
		home, _ := os.UserHomeDir()
		name = "linux_debug." + machine
		dataDir = filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "godot")
	case "windows":
		name = "windows_debug_" + machine + ".exe"
		dataDir = filepath.Join(os.Getenv("APPDATA"), "Godot")
	default:
		return ""
	}
	program, _ := filepath.EvalSymlinks(engine.Path)
	// A self-contained editor, such as Steam's, keeps its data beside itself.
	for _, dir := range []string{filepath.Join(filepath.Dir(program), "editor_data"), dataDir} {
		template := filepath.Join(dir, "export_templates", releaseName.FindString(engine.Version), name)
		if info, err := os.Stat(template); err == nil && info.Mode().IsRegular() {
			return template
		}
	}
	ofDebian, _ := exec.LookPath("godot-template-debug") // Program.Runs tells whether it is of this release
	return ofDebian
}
