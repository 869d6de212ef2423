package project

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// DisableOverrides is the setting with which the engine reads no other file of settings, and ignores a script or scene on its command line.
const DisableOverrides = "application/config/disable_project_settings_override"

// readSettings reads project.godot and then the files that override it, in the engine's order.
func (p *Project) readSettings() error {
	if err := p.addSettings(File); err != nil {
		return err
	}
	if p.Settings.InEditorBuild(DisableOverrides).Value == "true" {
		return nil
	}
	if err := p.addSettings("override.cfg"); err != nil {
		return err
	}
	// One under user:// is never there, since each run has a new user folder.
	named := strings.Join(p.Settings.Get("application/config/project_settings_override").Strings(), "")
	named = strings.TrimPrefix(named, "res://")
	if strings.Contains(named, "://") || !filepath.IsLocal(named) {
		return nil
	}
	return p.addSettings(named)
}

func (p *Project) addSettings(name string) error {
	text, err := p.Read(name)
	if errors.Is(err, fs.ErrNotExist) && name != File {
		return nil
	}
	if err != nil {
		return err
	}
	if strings.ContainsRune(text, 0) {
		return fmt.Errorf("%s is UTF-16 or binary, which the engine cannot read; save it as UTF-8", name)
	}
	settings, err := ParseSettings(name, text)
	p.Settings = append(p.Settings, settings...)
	p.SettingsFiles = append(p.SettingsFiles, name)
	return err
}

// Autoload gives the name of the autoload that a setting declares.
func (s Setting) Autoload() (name string, ok bool) {
	section, name, _ := strings.Cut(s.Key, "/")
	return name, section == "autoload" || section == "autoload_prepend"
}
