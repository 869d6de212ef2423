package godot

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gdgate/internal/godot/scene"
)

// Before Godot 4.3 the editor is given Blender's folder, and not the program.
const blenderKey, blenderFolderKey = "filesystem/import/blender/blender_path", "filesystem/import/blender/blender3_path"

// PrivateEditorDirs also keeps the editor's settings and caches, which an import writes, out of the user's own.
func PrivateEditorDirs(dir string) ([]string, error) {
	env, err := PrivateUserDir(dir)
	if runtime.GOOS == "windows" {
		env = append(env, "LOCALAPPDATA="+dir)
	}
	return append(env, "XDG_CONFIG_HOME="+filepath.Join(dir, "config"), "XDG_CACHE_HOME="+filepath.Join(dir, "cache")), err
}

// LendConverters tells the editor whose private folders are in dir where the programs are that convert models, such as Blender.
func (e Engine) LendConverters(dir string) error {
	paths := e.usersConverters()
	if paths[blenderKey] == "" && paths[blenderFolderKey] == "" {
		paths[blenderKey], _ = exec.LookPath("blender") // without it, the import says so
	}
	if program := paths[blenderKey]; program != "" && e.Minor >= 3 {
		delete(paths, blenderFolderKey) // which the editor would put first
	} else if program != "" {
		paths[blenderFolderKey] = cmp.Or(paths[blenderFolderKey], filepath.Dir(program))
	}
	// With a port, Blender would stay as a server, and the user's open editor may have one there.
	text := "[gd_resource type=\"EditorSettings\" format=3]\n\n[resource]\nfilesystem/import/blender/rpc_port = 0\n"
	for _, key := range slices.Sorted(maps.Keys(paths)) {
		text += fmt.Sprintf("%s = \"%s\"\n", key, strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(paths[key]))
	}
	below := map[string]string{"darwin": "Library/Application Support", "windows": "."}[runtime.GOOS]
	folder := settingsFolder(filepath.Join(dir, cmp.Or(below, "config")))
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	// Every later version falls back on this name.
	return os.WriteFile(filepath.Join(folder, "editor_settings-4.tres"), []byte(text), 0o644)
}

func settingsFolder(configDir string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return filepath.Join(configDir, "Godot")
	}
	return filepath.Join(configDir, "godot")
}

// usersConverters has the paths in the user's own editor settings that still exist. Those of this version go first.
func (e Engine) usersConverters() map[string]string {
	paths := map[string]string{}
	configDir, err := os.UserConfigDir()
	if err != nil {
		return paths
	}
	folder := os.DirFS(settingsFolder(configDir))
	names, _ := fs.Glob(folder, "editor_settings-4*.tres")
	for _, name := range append(names, fmt.Sprintf("editor_settings-4.%d.tres", e.Minor)) {
		text, _ := fs.ReadFile(folder, name)
		settings, _ := scene.Read(bytes.NewReader(text))
		for section := range settings.Tagged("resource") {
			for _, field := range section.Props {
				if strings.HasPrefix(field.Key, "filesystem/import/") && strings.HasSuffix(field.Key, "_path") {
					if _, err := os.Stat(field.Text); err == nil {
						paths[field.Key] = field.Text
					}
				}
			}
		}
	}
	return paths
}
