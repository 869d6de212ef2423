package cli

import (
	"path/filepath"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
)

// uncommitted asks git what has changed since the last commit.
func (a *app) uncommitted(root string) plan.Changes {
	repo, err := git.Open(a.ctx, root)
	if err != nil {
		return plan.Changes{Unknown: "there is no git repository to say what has changed"}
	}
	way, err := repo.Rel(root)
	var differences []git.Difference
	if err == nil {
		differences, err = repo.ChangedSinceHead(a.ctx)
	}
	if err != nil {
		return plan.Changes{Unknown: err.Error()}
	}
	var files []string
	for _, difference := range differences {
		// An untracked sidecar is the import's doing.
		if !difference.Untracked || !project.IsSidecar(difference.Path) {
			file, _ := filepath.Rel(way, difference.Path)
			files = append(files, file)
		}
	}
	return plan.Changes{Files: files}
}
