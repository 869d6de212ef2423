// Package kit copies the GDScript kit into a user's project.
package kit

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
)

// Dir is where the kit lives, relative to a project.
const Dir = "addons/gdgate"

// IsDockOn reports whether a project has enabled the kit's editor plugin.
func IsDockOn(game *project.Project) bool {
	return slices.Contains(game.Settings.Get("editor_plugins/enabled").Strings(), project.KitPlugin)
}

// Result names the files of the kit, relative to Dir, by what became of them.
type Result struct {
	Written   []string
	Unchanged []string
	Removed   []string // from an older kit, and never edited
	Kept      []string // from an older kit, but edited
}

// Install makes projectDir's copy of the kit match source, whose root is the kit's folder.
// If that would overwrite a file that the user wrote or edited, it changes nothing and says which.
func Install(source fs.FS, projectDir string) (Result, error) {
	files, err := readKit(source)
	if err != nil {
		return Result{}, err
	}
	root, err := openDir(projectDir)
	if err != nil {
		return Result{}, err
	}
	defer root.Close()
	installed, err := readManifest(root)
	if err != nil {
		return Result{}, err
	}
	result, err := compare(root, files, installed)
	if err != nil {
		return Result{}, err
	}
	if err := apply(root, files, result); err != nil {
		return Result{}, fmt.Errorf("cannot write the kit into %s: %w; it is safe to install again", root.Name(), err)
	}
	return result, nil
}

func readKit(source fs.FS) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		// Each project's engine makes .uid files of its own.
		if err != nil || entry.IsDir() || path.Ext(name) == ".uid" || name == manifestName {
			return err
		}
		files[name], err = fs.ReadFile(source, name)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the kit: %w", err)
	}
	if len(files) == 0 {
		return nil, errors.New("cannot read the kit: it has no files")
	}
	return files, nil
}

func openDir(projectDir string) (*os.Root, error) {
	if _, err := os.Stat(filepath.Join(projectDir, "project.godot")); err != nil {
		return nil, fmt.Errorf("the kit goes into a Godot project, beside its project.godot: %w", err)
	}
	dir := filepath.Join(projectDir, filepath.FromSlash(Dir))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the kit's folder: %w", err)
	}
	return os.OpenRoot(dir)
}

func compare(root *os.Root, files map[string][]byte, installed manifest) (Result, error) {
	var result Result
	var edited []string
	names := slices.AppendSeq(slices.Collect(maps.Keys(files)), maps.Keys(installed))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		wanted, inKit := files[name]
		present, err := root.ReadFile(name)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			if inKit {
				result.Written = append(result.Written, name)
			}
		case err != nil:
			return Result{}, fmt.Errorf("cannot tell whether %s/%s was edited: %w; move it away and install again", Dir, name, err)
		case inKit && digest(present) == digest(wanted):
			result.Unchanged = append(result.Unchanged, name)
		case inKit && digest(present) == installed[name]:
			result.Written = append(result.Written, name)
		case inKit:
			edited = append(edited, path.Join(Dir, name))
		case digest(present) == installed[name]:
			result.Removed = append(result.Removed, name)
		default:
			result.Kept = append(result.Kept, name)
		}
	}
	if len(edited) > 0 {
		return Result{}, fmt.Errorf("nothing was installed, because edits would be lost in %s; move or delete what is named, then install again",
			strings.Join(edited, ", "))
	}
	return result, nil
}

// The manifest is written last, so that after an interruption each file matches the old kit or the new.
func apply(root *os.Root, files map[string][]byte, result Result) error {
	for _, name := range result.Written {
		if err := replace(root, name, files[name]); err != nil {
			return err
		}
	}
	for _, name := range result.Removed {
		if err := errors.Join(root.Remove(name), root.RemoveAll(name+".uid")); err != nil {
			return err
		}
	}
	text := formatManifest(files)
	if present, err := root.ReadFile(manifestName); err == nil && digest(present) == digest(text) {
		return nil
	}
	return replace(root, manifestName, text)
}

func replace(root *os.Root, name string, data []byte) error {
	if err := root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	return files.Write(filepath.Join(root.Name(), filepath.FromSlash(name)), data)
}
