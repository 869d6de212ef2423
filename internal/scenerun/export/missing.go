package export

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/shipped"
	"gdgate/internal/rules"
)

// Missing finds the files that the game needs and the pack lacks. isIgnored tells the files that git ignores.
func (g *Game) Missing(isIgnored func(file string) bool) (findings []gates.Finding) {
	for _, need := range g.traced.Needs {
		file, found := g.firstMissing(need)
		if !found {
			continue
		}
		omission := g.omission(file)
		// The game copes without it, and someone meant it to.
		if need.Asked && need.Way != shipped.Compiled && (omission.Chosen || isIgnored(file)) {
			continue
		}
		message := fmt.Sprintf("%s is not in the pack: %s", subjectOf(need, file), omission.Why)
		finding := rules.NotPacked.Finding(rules.AtLine(need.From, need.Line), message, g.hintFor(need, omission))
		finding.Grade = g.gradeOf(need, omission)
		findings = addPlace(findings, finding)
	}
	return findings
}

// firstMissing lets a folder hold files that the game does not read, as long as some of it is packed.
func (g *Game) firstMissing(need shipped.Need) (file string, found bool) {
	at := slices.IndexFunc(need.Files, func(file string) bool { return !g.Has(file) })
	if at < 0 || strings.HasSuffix(need.Pattern, "*") && slices.ContainsFunc(need.Files, g.Has) {
		return "", false
	}
	return need.Files[at], true
}

func (g *Game) omission(file string) pack.Omission {
	if g.IsHollow(file) {
		return pack.Omission{
			Why:  "it is not imported in a format that the platform takes",
			Mend: "For a texture, turn on the platform's format in Project Settings, under Rendering > Textures > VRAM Compression.",
		}
	}
	return g.Preset.Omits(g.plan.Project, file)
}

// gradeOf doubts that the game comes to a file which the preset leaves out on purpose, where it may have a way around it.
func (g *Game) gradeOf(need shipped.Need, omission pack.Omission) gates.Grade {
	isEdition := need.Way == shipped.Named && len(g.Tags) > 0
	comesLater := need.Way != shipped.Compiled && g.traced.Names("load_resource_pack")
	isSomeOfMany := need.Pattern != "" && (need.Way == shipped.Named || slices.ContainsFunc(need.Files, g.Has))
	if need.Doubtful || omission.Chosen && (isEdition || comesLater || isSomeOfMany) {
		return gates.Guess
	}
	return gates.Break
}

func subjectOf(need shipped.Need, file string) string {
	switch {
	case need.Pattern != "":
		return fmt.Sprintf("%s, which %s stands for,", file, need.Pattern)
	case need.From == project.File:
		return fmt.Sprintf("%s, which %s names,", file, need.By)
	case need.By != "":
		return fmt.Sprintf("%s, with the class %s,", file, need.By)
	}
	return file
}

func (g *Game) hintFor(need shipped.Need, omission pack.Omission) string {
	hint := omission.Mend
	if g.Preset.Name != "" {
		hint = fmt.Sprintf("Preset %q: %s", g.Preset.Name, hint)
	}
	if need.Asked && need.Way != shipped.Compiled {
		hint += "\nIf the game is meant to do without it, name it in the exclude filter."
	}
	return hint
}

// addPlace folds findings that say the same into one with several places.
func addPlace(findings []gates.Finding, next gates.Finding) []gates.Finding {
	at := slices.IndexFunc(findings, func(f gates.Finding) bool { return f.Message == next.Message && f.Grade == next.Grade })
	switch {
	case at < 0:
		return append(findings, next)
	case !slices.Contains(findings[at].Places(), next.Place()):
		findings[at].Also = append(findings[at].Also, next.Place())
	}
	return findings
}
