package framework

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// release is a series of a framework, the version of it to get, and the minor versions of Godot 4 that it runs on.
type release struct {
	series, get    string
	oldest, newest int
	// untried is advised only where nothing else fits.
	untried bool
}

func (r release) fits(minor int) bool { return r.oldest <= minor && minor <= r.newest }

func (f *Framework) versionIn(game *project.Project) string {
	name := f.addon + "plugin.cfg"
	text, _ := game.Read(name)
	settings, _ := project.ParseSettings(name, text) // an addon that gives no version is told as such
	return shown(strings.TrimPrefix(strings.Join(settings.Get("plugin/version").Strings(), ""), "v"))
}

// Folder is where the addon lies in a project, with a slash at its end.
func (f *Framework) Folder() string { return f.addon }

// Entry is the script of the framework's command line.
func (f *Framework) Entry() string { return f.entry }

// Fits reports whether the addon's version is known to run on this minor version of Godot 4.
// One that does not fit may still work, as when it is patched, so this alone refuses nothing.
func (u *Use) Fits(minor int) bool {
	return u.Unusable == "" && slices.ContainsFunc(u.releases, func(r release) bool {
		return r.fits(minor) && strings.HasPrefix(u.Version+".", r.series+".")
	})
}

// Mentions reports whether a script or an error names the addon's folder, or a class named as its classes are.
func (f *Framework) Mentions(text string) bool {
	return strings.Contains(text, f.addon) || f.classes.MatchString(text)
}

// Misfit says that the addon is missing or does not work with an engine, and what to do about it.
func (u *Use) Misfit(engine string, major, minor int) (message, hint string) {
	switch {
	case u.Unusable != "":
		message = fmt.Sprintf("%s is not installed, but %s needs it on Godot %s: there is no %s", u.Name, slices.Min(u.Files), engine, u.entry)
	case u.Version == "":
		message = fmt.Sprintf("the copy of %s in %s gives no version, and does not work with gdgate on Godot %s", u.Name, u.addon, engine)
	default:
		message = fmt.Sprintf("%s %s does not work with gdgate on Godot %s", u.Name, u.Version, engine)
	}
	return message, u.advice(major, minor)
}

func (u *Use) advice(major, minor int) string {
	first, last := u.releases[0], u.releases[len(u.releases)-1]
	switch {
	case major < 4:
		return fmt.Sprintf("Put a version of %s for Godot %d in %s, and run it as a [[suite]] with a command.", u.Name, major, u.addon)
	case minor < first.oldest:
		return fmt.Sprintf("gdgate needs %s %s or later, and so Godot 4.%d or later. On this engine, run %s as a [[suite]] with a command, and put its files in `exclude`.",
			u.Name, first.series, first.oldest, u.Name)
	case minor > last.newest:
		return fmt.Sprintf("Put the version of %s for Godot 4.%d in %s. The newest that gdgate knows, %s, is for Godot 4.%d.", u.Name, minor, u.addon, last.get, last.newest)
	}
	var best release
	for _, r := range u.releases {
		if r.fits(minor) && (!r.untried || best.get == "") {
			best = r
		}
	}
	return fmt.Sprintf("Get %s %s, which fits Godot 4.%d, and put it in %s in place of what is there.", u.Name, best.get, minor, u.addon)
}

// FirstTest says how to add a test file that would be run.
func (u *Use) FirstTest() string {
	if u.example == "" {
		return fmt.Sprintf("Add a script that extends %s, with a function whose name starts with test_, and list it in %s", u.baseClass, u.Source)
	}
	return fmt.Sprintf("Add a script such as %s that extends %s, with a function whose name starts with test_", u.example, u.baseClass)
}
