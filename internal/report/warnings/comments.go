package warnings

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

var ignoring = regexp.MustCompile(`\bgdgate:\s*ignore\b\s*([\w-]*(?:\s*,\s*[\w-]+)*)`)

// target is what a comment excuses. Its file is as the engine names it.
type target struct {
	file string
	line int
	kind gates.Kind
}

type comment struct {
	target
	standsOn int
	matched  bool
}

// commentsIn has one for each kind that a comment names. One that stands alone is for the line below.
func commentsIn(game *project.Project) (comments []*comment) {
	if game == nil {
		return nil
	}
	for _, script := range game.AllScripts() {
		if !strings.Contains(script.Source, "gdgate:") {
			continue
		}
		tree := script.Tree()
		for _, span := range tree.Comments {
			parts := ignoring.FindStringSubmatch(tree.Text(span))
			if parts == nil {
				continue
			}
			standsOn := script.LinesAbove + tree.LineOf(span)
			line, before := standsOn, tree.Source[:span.Start]
			if strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " \t\uFEFF") == "" {
				line++
			}
			for kind := range strings.SplitSeq(parts[1], ",") {
				comments = append(comments, &comment{target: target{"res://" + script.Path, line, gates.Kind(strings.TrimSpace(kind))}, standsOn: standsOn})
			}
		}
	}
	return comments
}

func kindNames() string {
	var names []string
	for _, kind := range slices.Sorted(maps.Keys(plan.WarningKinds)) {
		names = append(names, string(kind))
	}
	return strings.Join(names, ", ")
}
