// Package project reads a Godot project as the engine would see it, without starting the engine.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// File is the name of the file that marks a project.
const File = "project.godot"

// Project is a snapshot. Its paths are relative to Dir, with forward slashes and no res://.
type Project struct {
	Dir      string
	Settings Settings
	// SettingsFiles names the files that Settings come from, in order.
	SettingsFiles []string
	Files         []tree.File
	// Scripts has every .gd file, by path.
	Scripts map[string]*Script
	// Resources has every scene and resource in text form, by path.
	Resources map[string]*Resource
	// Classes maps each class_name to its script.
	Classes map[string]*Script

	// uids maps a uid to its file, and stated a file that is no text resource to its uid.
	uids, stated, autoloads map[string]string
	assigned                map[string]bool
}

// Load reads the project in dir.
func Load(dir string) (*Project, error) {
	p := &Project{
		Dir: dir, Scripts: map[string]*Script{}, Resources: map[string]*Resource{}, Classes: map[string]*Script{},
		uids: map[string]string{}, stated: map[string]string{},
	}
	if err := p.readSettings(); err != nil {
		return nil, err
	}
	var err error
	if p.Files, err = tree.Visible(dir); err != nil {
		return nil, err
	}
	if err := p.index(); err != nil {
		return nil, err
	}
	return p, nil
}

// Read returns the text of a file of the project.
func (p *Project) Read(name string) (string, error) {
	data, err := files.Read(p.Abs(name), files.SourceLimit)
	return string(data), explain(err)
}

func explain(err error) error {
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w; make the file readable", err)
	}
	return err
}

// Abs returns where a file of the project is on disk.
func (p *Project) Abs(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Has reports whether the engine sees the file.
func (p *Project) Has(name string) bool {
	_, found := tree.Find(p.Files, name)
	return found
}

// Major is the major version of the engine that wrote the project, or 0 if the file does not say.
func (p *Project) Major() int {
	return map[string]int{"3": 3, "4": 3, "5": 4}[p.Settings.Get("config_version").Value]
}

// Minor is the minor version of the engine that last saved the project, or 0 if the file does not say.
func (p *Project) Minor() int {
	for _, feature := range p.Settings.Get("application/config/features").Strings() {
		if minor, err := strconv.Atoi(strings.TrimPrefix(feature, "4.")); err == nil {
			return minor
		}
	}
	return 0
}

// Resolve turns a reference made in the file from (res://, uid:// or relative) into a path.
// A uid that is not a script's, scene's or resource's gives "".
func (p *Project) Resolve(from, reference string) string {
	if strings.HasPrefix(reference, "uid://") {
		return p.uids[reference]
	}
	if rest, ok := strings.CutPrefix(reference, "res://"); ok {
		return strings.TrimPrefix(path.Clean("/"+rest), "/")
	}
	return path.Join(path.Dir(from), reference)
}

// ResolveLoad is Resolve for the path that a script gives to a loader. Only preload and extends
// start a relative path at the script's folder; load and the rest start at res://.
func (p *Project) ResolveLoad(from, loader, reference string) string {
	if loader != "preload" && loader != "extends" {
		from = ""
	}
	return p.Resolve(from, reference)
}

// MainScene is the reference to the scene with which the game starts, or "" if none is set.
func (p *Project) MainScene() string {
	return strings.Join(p.Settings.Get("application/run/main_scene").Strings(), "")
}

// Ext is the extension in lower case, which is how the engine compares it.
func Ext(name string) string { return strings.ToLower(path.Ext(name)) }

// IsCode reports whether a file is one that the type-check loads: a script, scene, resource or shader.
func IsCode(name string) bool {
	return slices.Contains([]string{".gd", ".tscn", ".scn", ".tres", ".res", ".gdshader", ".shader"}, Ext(name))
}

// IsBinaryScene reports whether a file is a scene that only the engine can read: a .scn, or a model that it imports as one.
func IsBinaryScene(name string) bool {
	return slices.Contains([]string{".scn", ".glb", ".gltf", ".blend", ".fbx", ".dae", ".escn"}, Ext(name))
}

// InAddons reports whether a file lies in the folder for other people's code.
func InAddons(name string) bool { return strings.HasPrefix(name, "addons/") }

var testFramework = regexp.MustCompile(`(?i)^addons/(?:gut|gdunit4)/`)

// InTestFramework reports whether a file belongs to GUT or gdUnit4.
func InTestFramework(name string) bool { return testFramework.MatchString(name) }

// KitPlugin is how the settings name the kit's editor plugin.
const KitPlugin = "res://addons/gdgate/plugin.cfg"

// InTestAddon reports whether a file belongs to the kit or to a test framework.
func InTestAddon(name string) bool {
	return InTestFramework(name) || strings.HasPrefix(strings.ToLower(name), "addons/gdgate/")
}
