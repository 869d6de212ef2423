package shipped

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
)

// Build is a release build, as its feature tags describe it. The zero value is that of any preset.
type Build struct {
	// Platform has the tags of its platform, and is nil if that is not known.
	Platform []string
	// Own has the preset's own tags, if KnowsOwn is set.
	Own      []string
	KnowsOwn bool

	// mayDebug means that it may be a debug build or the editor after all.
	mayDebug bool
}

// ReleaseTags are true in every release build, and in no editor.
var ReleaseTags = []string{"release", "template", "template_release"}

var (
	debugTags = []string{"editor", "editor_hint", "editor_runtime", "embedded_in_editor", "debug", "template_debug"}
	// machineTag matches the tags that depend on the player's machine, or on how the template was made.
	machineTag = regexp.MustCompile(
		`^(?:32|64|x86.*|arm.*|rv64|riscv|ppc.*|wasm.*|web_.*|bsd|` +
			`s3tc|bptc|etc2?|astc|pvrtc|single|double|(?:no)?threads|movie|system_fonts)$`)
)

// truth is what is known of a condition.
type truth int

const (
	unknown truth = iota
	yes
	no
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) not() truth { return map[truth]truth{yes: no, no: yes}[t] }

func (b Build) has(tag string) truth {
	isOfRelease := slices.Contains(ReleaseTags, tag) || tag == "standalone"
	switch {
	case b.mayDebug && (isOfRelease || slices.Contains(debugTags, tag)):
	case isOfRelease, slices.Contains(b.Own, tag), slices.Contains(b.Platform, tag):
		return yes
	case slices.Contains(debugTags, tag):
		return no
	case pack.IsPlatformTag(tag):
		if b.Platform != nil {
			return no
		}
	case b.KnowsOwn && !machineTag.MatchString(tag):
		return no
	}
	return unknown
}

// isSystem compares a text with what OS.get_name() returns.
func (b Build) isSystem(name string) truth {
	if b.Platform == nil {
		return unknown
	}
	return truthOf(slices.ContainsFunc(b.Platform, func(tag string) bool { return strings.EqualFold(tag, name) }))
}

// Setting gives the value that a key may have in the build: each override that may apply, and then the plain one unless one must.
func (b Build) Setting(all project.Settings, key string) (possible project.Settings) {
	all = slices.DeleteFunc(slices.Clone(all), func(setting project.Setting) bool { return setting.File != project.File })
	for _, setting := range all {
		if !strings.HasPrefix(setting.Key, key+".") {
			continue
		}
		applies := b.applies(setting.Key)
		if applies != no {
			possible = append(possible, setting)
		}
		if applies == yes {
			return possible
		}
	}
	if plain := all.Get(key); plain.Key != "" {
		possible = append(possible, plain)
	}
	return possible
}

// Ignores reports whether a key is that of an override for other builds, as key.editor is.
func (b Build) Ignores(key string) bool { return strings.Contains(key, ".") && b.applies(key) == no }

func (b Build) applies(override string) truth {
	applies := no
	for _, tag := range strings.Split(override, ".")[1:] {
		applies = either(applies, b.has(tag))
	}
	return applies
}

func either(a, b truth) truth {
	switch {
	case a == yes || b == yes:
		return yes
	case a == no && b == no:
		return no
	}
	return unknown
}
