package cli

import (
	"path/filepath"

	"gdgate/internal/command/since"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
)

// changes asks git what has changed since the last commit, and since the branch left rev unless that is "".
func (a *app) changes(root, rev string) (plan.Changes, error) {
	onBranch, err := since.Find(a.ctx, root, rev)
	if err != nil {
		return plan.Changes{}, err
	}
	repo, err := git.Open(a.ctx, root)
	if err != nil {
		return plan.Changes{Unknown: "there is no git repository to say what has changed"}, nil
	}
	way, err := repo.Rel(root)
	var differences []git.Difference
	if err == nil {
		differences, err = repo.ChangedSinceHead(a.ctx)
	}
	if err != nil {
		return plan.Changes{Unknown: err.Error()}, nil
	}
	for _, difference := range onBranch.Files() {
		if differences = append(differences, difference); difference.From != "" {
			differences = append(differences, git.Difference{Path: difference.From})
		}
	}
	var files []string
	for _, difference := range differences {
		// An untracked sidecar is the import's doing.
		if !difference.Untracked || !project.IsSidecar(difference.Path) {
			file, _ := filepath.Rel(way, difference.Path)
			files = append(files, file)
		}
	}
	return plan.Changes{Files: files}, nil
}
