package layers

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

const colorRule = "color_registry"

// colorMakers are the static functions of Color that make one.
var colorMakers = []string{"html", "hex", "hex64", "from_hsv", "from_ok_hsl", "from_rgba8", "from_rgbe9995", "from_string"}

func colors(layer plan.Layer, s source) []breach {
	if layer.ColorRegistry == "" || s.Path == layer.ColorRegistry {
		return nil
	}
	var breaches []breach
	s.eachMention(func(m mention) {
		if !m.fetched && s.writesColor(m) {
			breaches = append(breaches, breach{rules.LayerColor, m.at, "may write a colour only in " + layer.ColorRegistry,
				"Name the colour there, and use the name here."})
		}
	})
	return breaches
}

func (s source) writesColor(m mention) bool {
	if m.member {
		owner, ok := m.use.Receiver.(*gdscript.Ident)
		// What is not called is a named colour, such as Color.RED.
		return ok && owner.Name == "Color" && owner.Decl == nil &&
			(m.use.Call == nil || slices.Contains(colorMakers, m.name) && s.hasFixedChannels(m.use.Call))
	}
	if variable, ok := m.use.Parent.(*gdscript.Decl); ok && m.name == "Color" {
		text, isText := variable.Value.(*gdscript.String)
		return isText && !strings.HasPrefix(s.tree.Text(text), "&")
	}
	return (m.name == "Color" || m.name == "Color8" || m.name == "ColorN") && m.use.Call != nil && s.hasFixedChannels(m.use.Call)
}

// hasFixedChannels passes over alpha, so that Color(base, 0.5) is no literal and Color(1, 0, 0, fade) is one.
func (s source) hasFixedChannels(call *gdscript.Call) bool {
	channels := call.Args
	if len(channels) == 2 || len(channels) == 4 {
		channels = channels[:len(channels)-1]
	}
	return len(channels) > 0 && !slices.ContainsFunc(channels, func(channel gdscript.Expr) bool {
		_, isText := s.tree.StringValue(channel)
		return !isText && hasNames(channel)
	})
}

func hasNames(e gdscript.Expr) (found bool) {
	gdscript.Inspect(e, func(n gdscript.Node) bool {
		switch n.(type) {
		case *gdscript.Ident, *gdscript.NodePath:
			found = true
		}
		return !found
	})
	return found
}
