package pack

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// Omission is why a file of the project is not in a pack, and the change that would bring it in.
type Omission struct {
	Why, Mend string
	// Chosen means that the preset asks for it, as opposed to a default that nobody thought of.
	Chosen bool
}

// resourceEndings are those of the files that an export takes without a filter, besides code and imported assets.
var resourceEndings = strings.Fields(`.json .gdshaderinc .translation .po .mo .ogv .gdextension .material .mesh .theme .anim .crt`)

// Omits explains why a file is missing from the preset's pack. The zero preset stands for one that is not known.
func (p Preset) Omits(game *project.Project, file string) Omission {
	isResource := project.IsCode(file) || game.Has(file+".import") || slices.Contains(resourceEndings, project.Ext(file))
	holdsFile := func(chosen string) bool {
		return chosen == file || strings.HasSuffix(chosen, "/") && strings.HasPrefix(file, chosen)
	}
	filter := slices.IndexFunc(p.Exclude, func(filter string) bool { return matches(filter, file) })
	_, err := os.Stat(game.Abs(file))
	switch {
	case err != nil:
		return Omission{Why: "there is no such file", Mend: "Correct the path, or restore the file."}
	case file == project.File:
		return Omission{Why: "an export turns it into project.binary", Mend: "Ask ProjectSettings instead.", Chosen: true}
	case !game.Has(file):
		return Omission{Why: whyUnseen(game, file), Mend: "Move the file to a folder that Godot shows, or remove what hides it."}
	case filter >= 0:
		why := fmt.Sprintf("the exclude filter %q drops it", p.Exclude[filter])
		return Omission{Why: why, Mend: "Narrow that filter in Project > Export > Resources, or stop using the file.", Chosen: true}
	case !isResource:
		return Omission{
			Why:  "it is no resource, and no include filter names it",
			Mend: fmt.Sprintf("Add %s to the filter for non-resource files in Project > Export > Resources.", filterFor(file)),
		}
	case p.Mode == "scenes" || p.Mode == "resources":
		return Omission{
			Why:    fmt.Sprintf("only the selected %s are exported, with what they list as dependencies", p.Mode),
			Mend:   fmt.Sprintf("Add %s to the include filter in Project > Export > Resources, or export all resources.", file),
			Chosen: true,
		}
	case slices.ContainsFunc(p.Chosen, holdsFile):
		return Omission{Why: "the preset lists it to be left out", Mend: "Take it off that list in Project > Export > Resources.", Chosen: true}
	}
	return Omission{
		Why:  "the export left it out",
		Mend: "Look at the preset's filters, the file's import settings and the export plugins, and export again.", Chosen: true,
	}
}

func whyUnseen(game *project.Project, file string) string {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if _, err := os.Stat(game.Abs(dir + "/.gdignore")); err == nil {
			return dir + "/.gdignore hides it from every export"
		}
	}
	return "Godot does not export hidden files, or those of another project"
}

func filterFor(file string) string {
	if path.Ext(file) == "" || path.Dir(file) == "." {
		return file
	}
	return path.Dir(file) + "/*" + path.Ext(file)
}

// matches reads a filter as the engine does: * crosses folders, letter case does not count, and res:// is optional.
func matches(filter, file string) bool {
	pattern := strings.NewReplacer(`\*`, `.*`, `\?`, `[^.]`).Replace(regexp.QuoteMeta(strings.ToValidUTF8(filter, "?")))
	matcher := regexp.MustCompile(`(?is)^` + pattern + `$`)
	return matcher.MatchString(file) || matcher.MatchString("res://"+file)
}
