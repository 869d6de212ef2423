package layers

import (
	"slices"
	"strings"

	"gdgate/internal/gdscript"
	"gdgate/internal/plan"
)

const colorRule = "color_registry"

// colorMakers are the static functions of Color that make one.
var colorMakers = []string{"html", "hex", "hex64", "from_hsv", "from_ok_hsl", "from_rgba8", "from_rgbe9995", "from_string"}

func colors(layer plan.Layer, s source) []breach {
	if layer.ColorRegistry == "" || s.Path == layer.ColorRegistry {
		return nil
	}
	var breaches []breach
	for _, m := range s.mentions {
		if !m.member && s.writesColor(m.at) {
			breaches = append(breaches, breach{colorRule, m.line, "may write a colour only in " + layer.ColorRegistry, "Name the colour there, and use the name here."})
		}
	}
	return breaches
}

func (s *source) writesColor(index int) bool {
	token, next, then := s.code[index], s.at(index+1), s.at(index+2)
	switch {
	case token.Is("Color8") || token.Is("ColorN"):
		return s.hasFixedChannels(index)
	case !token.Is("Color"):
		return false
	case next.Is(".") && slices.Contains(colorMakers, then.Text):
		return s.hasFixedChannels(index + 2)
	case next.Is("."):
		return !s.at(index + 3).Is("(") // a named colour, such as Color.RED
	case next.Is("="):
		return then.Kind == gdscript.String && !strings.HasPrefix(then.Text, "&")
	}
	return s.hasFixedChannels(index)
}

// hasFixedChannels passes over alpha, so that Color(base, 0.5) is no literal and Color(1, 0, 0, fade) is one.
func (s *source) hasFixedChannels(index int) bool {
	channels := s.arguments(index)
	if len(channels) == 2 || len(channels) == 4 {
		channels = channels[:len(channels)-1]
	}
	return len(channels) > 0 && !slices.ContainsFunc(channels, func(channel []gdscript.Token) bool {
		_, isText := s.text(channel)
		return !isText && slices.ContainsFunc(channel, func(t gdscript.Token) bool { return t.Kind == gdscript.Name || t.Kind == gdscript.NodePath })
	})
}
