package cli

import (
	"path/filepath"

	"gdgate/internal/git"
	"gdgate/internal/plan"
)

// uncommitted asks git what has changed since the last commit.
func (a *app) uncommitted(root string) plan.Changes {
	repo, err := git.Open(a.ctx, root)
	if err != nil {
		return plan.Changes{Unknown: "there is no git repository to say what has changed"}
	}
	way, err := repo.Rel(root)
	var files []string
	if err == nil {
		files, err = repo.ChangedSinceHead(a.ctx)
	}
	if err != nil {
		return plan.Changes{Unknown: err.Error()}
	}
	for i, file := range files {
		files[i], _ = filepath.Rel(way, file)
	}
	return plan.Changes{Files: files}
}
