package project

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var modelKinds = []string{".glb", ".gltf", ".blend", ".fbx", ".dae"}

// IsSidecar reports whether a file only describes the source whose name it extends.
func IsSidecar(name string) bool { return path.Ext(name) == ".uid" || path.Ext(name) == ".import" }

// Origin returns the source from which the import makes the file name, or "" if it makes no such file.
// Names are slash-separated, from the folder root, and isSource says which sources there are.
// holdsContent tells a product made of the source's content from a sidecar that only describes it.
func Origin(root, name string, isSource func(string) bool) (origin string, holdsContent bool) {
	switch ext := path.Ext(name); ext {
	case ".uid", ".import", ".unwrap_cache":
		described := strings.TrimSuffix(name, ext)
		if isSource(described) {
			return described, false
		}
		origin = modelOf(root, described, isSource)
	case ".translation": // text.csv gives text.LOCALE.translation
		stem := strings.TrimSuffix(name, ext)
		if table := strings.TrimSuffix(stem, path.Ext(stem)) + ".csv"; isSource(table) {
			origin = table
		}
	default:
		origin = modelOf(root, name, isSource)
	}
	return origin, origin != ""
}

// modelOf finds the model from which a texture was extracted: ship.glb gives ship_hull.png, and marks it
// with generator_parameters in ship_hull.png.import.
func modelOf(root, texture string, isSource func(string) bool) string {
	dir, stem := path.Split(texture)
	for cut := strings.LastIndex(stem, "_"); cut > 0; cut = strings.LastIndex(stem, "_") {
		stem = stem[:cut]
		for _, ext := range modelKinds {
			if model := dir + stem + ext; isSource(model) && wasExtracted(root, texture) {
				return model
			}
		}
	}
	return ""
}

func wasExtracted(root, texture string) bool {
	settings, err := os.ReadFile(filepath.Join(root, filepath.FromSlash(texture)+".import"))
	return err == nil && bytes.Contains(settings, []byte("\ngenerator_parameters="))
}

// savedPath is a setting by which a model's import saves a mesh or an animation. A path that is a uid has a fallback.
var savedPath = regexp.MustCompile(`save_to_file/(?:fallback_)?path": "res://([^"]+)"`)

// SavedByModels maps each file that the import of a model saves into its project to that model. Names are as for Origin.
func SavedByModels(root string, sources []string) map[string]string {
	saved := map[string]string{}
	for _, model := range sources {
		if !slices.Contains(modelKinds, Ext(model)) {
			continue
		}
		settings, _ := os.ReadFile(filepath.Join(root, filepath.FromSlash(model)+".import")) // with none, it saves nothing
		for _, match := range savedPath.FindAllSubmatch(settings, -1) {
			saved[path.Join(FolderOf(root, model), string(match[1]))] = model
		}
	}
	return saved
}

// FolderOf is the folder of the project that holds a file, or "." if none below root does.
func FolderOf(root, name string) string {
	dir := path.Dir(name)
	for ; dir != "."; dir = path.Dir(dir) {
		if _, err := os.Stat(filepath.Join(root, filepath.FromSlash(dir), File)); err == nil {
			break
		}
	}
	return dir
}
