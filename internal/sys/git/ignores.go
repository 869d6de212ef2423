package git

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"sync"

	"gdgate/internal/sys/files"
)

// Ignores returns a test for whether git ignores a file of the project in dir. It asks each repository once, when it
// first must. Where a repository cannot be asked, every file in it counts as ignored.
func Ignores(ctx context.Context, dir string) func(file string) bool {
	i := &ignoring{ctx: context.WithoutCancel(ctx), byRepository: map[string]map[string]bool{}}
	resolvedDir, _ := filepath.EvalSymlinks(dir)
	return func(file string) bool {
		i.mu.Lock()
		defer i.mu.Unlock()
		target, err := filepath.EvalSymlinks(file)
		return i.ignores(dir, file) || err == nil && target != file && i.ignores(resolvedDir, target)
	}
}

type ignoring struct {
	ctx context.Context // for git, which also answers for a run that was interrupted
	mu  sync.Mutex
	// byRepository has what each ignores, with a slash after a folder.
	byRepository map[string]map[string]bool
}

// ignores asks the repositories above a file, up to the one that holds the project.
func (i *ignoring) ignores(project, file string) bool {
	for dir := filepath.Dir(file); ; dir = filepath.Dir(dir) {
		_, err := os.Lstat(filepath.Join(dir, ".git"))
		if err == nil && i.ignoredIn(dir, file) {
			return true
		}
		if err == nil && files.Holds(dir, project) || dir == filepath.Dir(dir) {
			return false
		}
	}
}

func (i *ignoring) ignoredIn(repository, file string) bool {
	ignored, asked := i.byRepository[repository]
	if !asked {
		out, err := call{dir: repository}.run(i.ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
		ignored = map[string]bool{"./": err != nil}
		for _, name := range splitNUL(out) {
			ignored[name] = true
		}
		i.byRepository[repository] = ignored
	}
	name, _ := files.Within(repository, file)
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if ignored[dir+"/"] {
			return true
		}
	}
	return ignored[name] || ignored["./"]
}
