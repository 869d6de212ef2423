package shard

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/tree"
)

// SourcesOf identifies a project's files in a way that every checkout of the same commit agrees on,
// whatever the import, a build or gdgate itself has left in it.
func SourcesOf(ctx context.Context, p *plan.Plan) (report.Sources, error) {
	sources := report.Sources{Digests: map[string]string{}}
	repo, err := git.Open(ctx, p.Root)
	if err == nil {
		sources.Tree, _ = repo.HeadTree(ctx) // there is none before the first commit
	}
	roots := map[string]string{"": p.Root}
	if p.Project != nil {
		if !files.Holds(p.Root, p.Project.Dir) {
			roots["res://"] = p.Project.Dir
		}
	}
	hasher := tree.NewHasher("")
	for prefix, root := range roots {
		entries, err := sourcesByEntry(root, notIgnored(ctx, repo, root))
		if err != nil {
			return sources, err
		}
		for entry, files := range entries {
			digest, err := hasher.Digest(root, files)
			if err != nil {
				return sources, fmt.Errorf("%w; make it readable, or have git ignore it", err)
			}
			sources.Digests[prefix+strings.ToValidUTF8(entry, "?")] = digest[:32]
		}
	}
	return sources, nil
}

// sourcesByEntry groups the sources by the file or folder at the top of root that holds them.
func sourcesByEntry(root string, counts func(name string) bool) (map[string][]tree.File, error) {
	files, err := tree.All(root)
	exists := func(name string) bool {
		_, found := tree.Find(files, name)
		return found
	}
	entries := map[string][]tree.File{}
	for _, file := range files {
		inDotFolder := strings.Contains(path.Dir("/"+file.Path), "/.")
		if inDotFolder || !counts(file.Path) || isOutput(root, file) {
			continue
		}
		if origin, _ := project.Origin(root, file.Path, exists); origin == "" {
			entry, _, _ := strings.Cut(file.Path, "/")
			entries[entry] = append(entries[entry], file)
		}
	}
	return entries, err
}

// notIgnored returns a test for the files under root that git does not ignore. Where git does not
// know the project, every file counts.
func notIgnored(ctx context.Context, repo *git.Repo, root string) func(name string) bool {
	everything := func(string) bool { return true }
	if repo == nil {
		return everything
	}
	dir, errDir := repo.Rel(root)
	names, errList := repo.NotIgnored(ctx)
	listed := make(map[string]bool, len(names))
	for _, name := range names {
		listed[path.Clean(name)] = true
	}
	counts := func(name string) bool {
		// Git lists a linked folder, but not what is in it.
		for name = path.Join(dir, name); name != "." && !listed[name]; {
			name = path.Dir(name)
		}
		return listed[name]
	}
	if errDir != nil || errList != nil || !counts(project.File) && !counts(plan.ConfigFile) {
		return everything
	}
	return counts
}

var (
	reportStart = regexp.MustCompile(`^\{\s*"version": ?\d+,\s*"result": ?"|<testsuites name="gdgate"|<meta name="generator" content="gdgate`)
	resultLine  = regexp.MustCompile(`(?m)^(?:\x1b\[[\d;]*m)?(?:GREEN|GREEN PARTIAL|RED|REFUSED|UNTRUSTED|INTERRUPTED)(?:\x1b\[[\d;]*m)?  \S.*\n\z`)
)

// isOutput recognises logs, gdgate's reports, and its printed lines where a shell has sent them to a file.
func isOutput(root string, file tree.File) bool {
	ext := project.Ext(file.Path)
	if ext == ".log" || path.Base(file.Path) == ".DS_Store" {
		return true
	}
	if !slices.Contains([]string{".json", ".xml", ".html", ".txt", ".out", ".err", ""}, ext) {
		return false
	}
	handle, err := os.Open(filepath.Join(root, file.Path))
	if err != nil {
		return false
	}
	defer handle.Close()
	size := file.Stamp.Size
	head, tail := make([]byte, min(size, 1024)), make([]byte, min(size, 1024))
	_, _ = handle.ReadAt(head, 0)
	_, _ = handle.ReadAt(tail, size-int64(len(tail)))
	// An empty one is what a shell has just made for this very run.
	return size == 0 || reportStart.Match(head) || resultLine.Match(tail)
}

// difference says how two sets of sources differ, or "" if they do not.
func difference(a, b report.Sources) string {
	all := map[string]string{}
	maps.Copy(all, a.Digests)
	maps.Copy(all, b.Digests)
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return a.Digests[name] == b.Digests[name] })
	switch {
	case len(differing) > 0:
		return "they differ in " + report.Some(differing)
	case a.Tree != "" && b.Tree != "" && a.Tree != b.Tree:
		return "they are of different commits"
	}
	return ""
}
