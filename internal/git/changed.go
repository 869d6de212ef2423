package git

import (
	"context"
	"strings"

	"gdgate/internal/generated"
)

// ChangedSinceHead lists, from the root, the files that differ from HEAD in the index or the
// working tree, and the untracked ones. It leaves out untracked sidecars of the engine's import.
func (r *Repo) ChangedSinceHead(ctx context.Context) ([]string, error) {
	c := r.call()
	c.env = append(c.env, "GIT_OPTIONAL_LOCKS=0")
	out, err := c.run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	var changed []string
	for _, entry := range splitNUL(out) {
		name := entry[min(len(entry), len("XY ")):]
		if !generated.IsSidecar(name) || !strings.HasPrefix(entry, "??") {
			changed = append(changed, name)
		}
	}
	return changed, err
}
