package pack

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// inputs identifies all that decides what the engine exports, which includes the presets. It is "" if that cannot be told.
func (e *Exporter) inputs() string {
	game := e.Project
	// An export plugin may put anything into a pack, such as the time or the commit.
	hasPlugins := len(game.Settings.Get("editor_plugins/enabled").Strings()) > 0
	changesExports := func(script *project.Script) bool { return strings.Contains(script.Source, "add_export_plugin") }
	if hasPlugins && slices.ContainsFunc(game.AllScripts(), changesExports) {
		return ""
	}
	e.hashing.Lock()
	defer e.hashing.Unlock()
	hasher := tree.NewHasher(filepath.Join(e.shelf(), "sums"))
	defer hasher.Save()
	visible, listErr := tree.Visible(game.Dir)
	digest, err := hasher.Digest(game.Dir, visible)
	// Another gdgate may export in another way.
	self, _ := os.Executable()
	ofSelf, selfErr := tree.StampOf(self)
	ofEngine, engineErr := tree.StampOf(e.Engine.Path)
	if errors.Join(listErr, err, selfErr, engineErr) != nil {
		return ""
	}
	return fmt.Sprintln(digest, e.Engine.Version, ofEngine.Portable(), ofSelf.Portable())
}
