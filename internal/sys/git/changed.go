package git

import (
	"context"
	"strings"
)

// ChangedSinceHead lists the files that differ from HEAD in the index or the working tree, and the untracked ones.
func (r *Repo) ChangedSinceHead(ctx context.Context) ([]Difference, error) {
	c := r.call()
	c.env = append(c.env, "GIT_OPTIONAL_LOCKS=0")
	out, err := c.run(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	var changed []Difference
	for _, entry := range splitNUL(out) {
		changed = append(changed, Difference{Path: entry[min(len(entry), len("XY ")):], Untracked: strings.HasPrefix(entry, "??")})
	}
	return changed, err
}
