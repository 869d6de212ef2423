package warnings

import (
	"fmt"
	"regexp"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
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

func adviceFor(unknown gates.Kind) string {
	if rule := rules.Find(unknown); rule != nil {
		return fmt.Sprintf("nothing excuses %s", rule.ID)
	}
	if rule := rules.Nearest(unknown); rule != nil {
		return fmt.Sprintf("did you mean %s?", rule.ID)
	}
	return "`gdgate explain` lists them"
}
