package git

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Commit resolves a revision that the user gave.
func (r *Repo) Commit(ctx context.Context, rev string) (string, error) {
	// No revision starts with a dash. git has --end-of-options for this only from 2.30.
	if strings.HasPrefix(rev, "-") {
		return "", noCommit(rev)
	}
	commit, err := r.call().line(ctx, "rev-parse", "--verify", "--quiet", rev+"^{commit}")
	if err != nil && ctx.Err() == nil {
		return "", noCommit(rev)
	}
	return commit, err
}

func noCommit(rev string) error {
	return fmt.Errorf("%q names no commit in this clone; name one such as HEAD or origin/main, and fetch it if the clone is shallow", rev)
}

// ForkPoint is the last commit that HEAD and another have in common.
func (r *Repo) ForkPoint(ctx context.Context, commit string) (string, error) {
	base, err := r.call().line(ctx, "merge-base", commit, "HEAD")
	if err != nil && ctx.Err() == nil {
		return "", fmt.Errorf("HEAD and %.12s have no commit in common in this clone; fetch more history, e.g. with `git fetch --unshallow`", commit)
	}
	return base, err
}

// diff compares a commit with the working tree, whatever the user's configuration says, and leaves the index alone.
func (r *Repo) diff(ctx context.Context, args ...string) (string, error) {
	c := r.call()
	c.env = append(c.env, "GIT_OPTIONAL_LOCKS=0", "GIT_LITERAL_PATHSPECS=1", "GIT_DIFF_OPTS=")
	c.config = []string{"diff.autoRefreshIndex=false"}
	return c.run(ctx, append([]string{"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--ignore-submodules=untracked"}, args...)...)
}

// Difference is a file of the working tree that is not as a commit has it.
type Difference struct {
	// Path is from the root. From is the path from which it was renamed, or "".
	Path, From  string
	OnlyRenamed bool
	// Untracked files are unknown to git.
	Untracked bool
}

// DifferencesFrom lists the files that were edited, added or removed since a commit, committed or not.
func (r *Repo) DifferencesFrom(ctx context.Context, commit string) ([]Difference, error) {
	// Unlike a list of names, the counts come from the content, so a file that was only touched has none.
	out, err := r.diff(ctx, "--numstat", "-z", "--find-renames", commit, "--")
	if err != nil {
		return nil, err
	}
	var all []Difference
	for records := splitNUL(out); len(records) > 0; records = records[1:] {
		fields := strings.SplitN(records[0], "\t", 3)
		if name := fields[len(fields)-1]; name != "" {
			all = append(all, Difference{Path: name})
		} else if len(records) > 2 {
			all, records = append(all, Difference{From: records[1], Path: records[2], OnlyRenamed: fields[0] == "0" && fields[1] == "0"}), records[2:]
		}
	}
	out, err = r.call().run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range splitNUL(out) {
		all = append(all, Difference{Path: name, Untracked: true})
	}
	return all, err
}

var hunkHeader = regexp.MustCompile(`(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@`)

// ChangedLines numbers the lines of a tracked file that are new since a commit.
func (r *Repo) ChangedLines(ctx context.Context, commit string, file Difference) (map[int]bool, error) {
	args := []string{"--unified=0", "--inter-hunk-context=0", "--text", "--find-renames", commit, "--", file.Path}
	if file.From != "" {
		args = append(args, file.From)
	}
	out, err := r.diff(ctx, args...)
	lines := map[int]bool{}
	for _, hunk := range hunkHeader.FindAllStringSubmatch(out, -1) {
		first, _ := strconv.Atoi(hunk[1])
		count, err := strconv.Atoi(hunk[2])
		if err != nil {
			count = 1
		}
		for line := range count {
			lines[first+line] = true
		}
	}
	return lines, err
}
