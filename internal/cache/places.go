package cache

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/reads"
)

// places names paths so that a record holds for another checkout: what was reached from the root
// or the project goes by its way from the root, and all else by its absolute path.
type places struct {
	root string
	// homes has each spelling of the root and the project.
	homes []home
	// given are folders that are there in any run, and so are those above them.
	given []string
}

type home struct{ dir, name string }

func placesOf(p *plan.Plan, given []string) places {
	all := places{root: p.Root}
	for _, dir := range p.Folders() {
		name, _ := filepath.Rel(p.Root, dir)
		all.homes = append(all.homes, home{dir, cmp.Or(name, dir)}, home{resolved(dir), cmp.Or(name, dir)})
	}
	for _, dir := range slices.Concat(given, p.Folders()) {
		all.given = append(all.given, dir, resolved(dir))
	}
	return all
}

func resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}

func (p places) name(path string) string {
	for _, home := range p.homes {
		if reads.Within(path, home.dir) {
			rest := strings.TrimLeft(filepath.ToSlash(path[len(home.dir):]), "/")
			if home.name != "." {
				rest = strings.TrimSuffix(filepath.ToSlash(home.name)+"/"+rest, "/")
			}
			return cmp.Or(rest, ".")
		}
	}
	return path
}

// path leaves .. for the system to follow, since a link may come before it.
func (p places) path(name string) string {
	switch {
	case filepath.IsAbs(name):
		return name
	case strings.Contains(name, "/.."), strings.HasPrefix(name, "..") && !slices.ContainsFunc(p.homes, func(h home) bool { return reads.Within(filepath.FromSlash(name), h.name) }):
		return p.root + string(filepath.Separator) + filepath.FromSlash(name)
	}
	return filepath.Join(p.root, name)
}

// isGiven reports whether a process learns nothing from finding this folder there.
func (p places) isGiven(path string) bool {
	return slices.ContainsFunc(p.given, func(dir string) bool { return reads.Within(dir, path) })
}

// portable takes the place of the checkout out of a text.
func (p places) portable(text string) string { return strings.ReplaceAll(text, p.root, "\x00") }

// twin is what an absolute path would be if it had been worked out from an earlier root, or "".
func (p places) twin(name, earlier string) string {
	if earlier == p.root || !filepath.IsAbs(name) {
		return ""
	}
	way, err := filepath.Rel(earlier, name)
	if err != nil {
		return ""
	}
	return filepath.Join(p.root, way)
}
