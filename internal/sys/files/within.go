package files

import "path/filepath"

// Within returns the way from a folder to a path, with forward slashes, and whether that stays inside the folder. It follows no links.
func Within(folder, path string) (way string, inside bool) {
	way, err := filepath.Rel(folder, path)
	return filepath.ToSlash(way), err == nil && filepath.IsLocal(way)
}

// Holds reports whether a path is the folder, or lies inside it.
func Holds(folder, path string) bool {
	_, inside := Within(folder, path)
	return inside
}
