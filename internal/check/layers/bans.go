package layers

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// globalRandom draws on the engine's one shared generator. After a dot, the same names are
// methods of a generator that can be seeded.
var globalRandom = []string{"randi", "randf", "randi_range", "randf_range", "randfn", "rand_range", "randomize"}

func (j judge) isNode(m mention) bool {
	return !m.member && j.classes.Descends(m.name, "Node") && j.game.Classes[m.name] == nil
}

func banRule(name string) string { return "ban " + name }

func (j judge) bans(layer plan.Layer, s source) []breach {
	if len(layer.Ban) == 0 && !layer.Pure {
		return nil
	}
	var breaches []breach
	const hint = "Move this to a layer that may do it, and pass the result in."
	for _, banned := range layer.Ban {
		if gdscript.IsKeyword(banned) {
			for _, place := range s.tree.Occurrences(banned) {
				breaches = append(breaches, breach{rules.LayerBan, rules.AtNode(s.Script, place), "bans " + banned, hint})
			}
		}
	}
	s.eachMention(func(m mention) {
		if m.name == "" {
			breaches = append(breaches, breach{rules.LayerBan, m.at,
				"asks for a class or singleton whose name is known only at run time, so it could be a banned one", "Write the name out."})
		}
		for _, banned := range layer.Ban {
			what := "bans " + banned
			if banned == "Node" && m.name != banned && j.isNode(m) {
				what += ", and " + m.name + " is one"
			} else if !m.spells(banned) {
				continue
			}
			breaches = append(breaches, breach{rules.LayerBan, m.at, what, hint})
		}
	})
	return breaches
}

// spells reports whether a mention is of the banned name, or of the banned Owner.member.
func (m mention) spells(banned string) bool {
	if owner, name, dotted := strings.Cut(banned, "."); dotted {
		// An owner that is passed on, or fetched by a string, could be asked for the member out of sight.
		escapes := !m.member && m.name == owner && (m.fetched || m.isStored())
		return escapes || m.member && m.owner == owner && m.name == name
	}
	// After a dot, a capital starts some class's own constant, such as Kind.Time.
	first, _ := utf8.DecodeRuneInString(banned)
	return m.name == banned && (!m.member || !unicode.IsUpper(first) && !slices.Contains(globalRandom, banned))
}
