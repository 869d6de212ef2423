package shipped

import (
	"os"
	"path"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

func (t *tracer) resolve(reference string) string {
	file := t.Project.Resolve("", reference)
	if file == "" && strings.HasPrefix(reference, "uid://") {
		file = strings.TrimPrefix(t.assetUIDs()[project.UIDNumber(reference)], "res://")
	}
	return file
}

// exists also knows the files that the editor does not show, which a game can read until it is exported.
func (t *tracer) exists(file string) bool {
	if t.Project.Has(file) {
		return true
	}
	top, _, _ := strings.Cut(file, "/")
	info, err := os.Stat(t.Project.Abs(file))
	return err == nil && info.Mode().IsRegular() && !tree.IsCache(top) && top != t.Project.CacheDir(t.Project.Major())
}

// needPath needs the file, or all in the folder, that a whole path names. One that names nothing is left to the wiring check.
func (t *tracer) needPath(need Need, reference string, runs bool) {
	file := t.resolve(reference)
	switch {
	case file == "":
	case t.exists(file):
		need.Files = []string{file}
		t.need(need, runs)
	case need.Way == Compiled:
	case strings.ContainsAny(file, "%{"):
		t.needMatches(need, file[:strings.IndexAny(file, "%{")], endingIn(file))
	default:
		t.needMatches(need, file+"/", "")
	}
}

// needMatches needs the files with this start and this ending.
func (t *tracer) needMatches(need Need, start, end string) {
	if start == "" {
		return
	}
	for _, file := range t.filesFrom(start) {
		if !project.IsSidecar(file) && strings.HasSuffix(file, end) {
			need.Files = append(need.Files, file)
		}
	}
	need.Pattern = start + "*" + end
	if len(need.Files) > 0 {
		t.need(need, true)
	}
}

// filesFrom looks on the disk only for a folder in which the editor shows nothing.
func (t *tracer) filesFrom(start string) (files []string) {
	for _, file := range t.Project.Under(start) {
		files = append(files, file.Path)
	}
	if len(files) > 0 {
		return files
	}
	folder := path.Dir(start)
	entries, _ := os.ReadDir(t.Project.Abs(folder))
	for _, entry := range entries {
		if file := path.Join(folder, entry.Name()); strings.HasPrefix(file, start) && entry.Name()[0] != '.' && t.exists(file) {
			files = append(files, file)
		}
	}
	return files
}
