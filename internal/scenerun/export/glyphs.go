package export

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

// shownText is a text that the game draws.
type shownText struct {
	file string
	line int
	text string
}

var (
	textProperties = strings.Fields("text tooltip_text placeholder_text title dialog_text ok_button_text cancel_button_text")
	fontEndings    = strings.Fields(".ttf .ttc .otf .otc .woff .woff2 .pfb .pfm .fnt .font")
)

// shownTexts is empty unless the game is for the web, the one platform on which Godot 4 cannot borrow a glyph from the system.
func (g *Game) shownTexts() (texts []shownText) {
	game := g.plan.Project
	if !g.Preset.IsWeb() || game.Major() == 3 {
		return nil
	}
	for _, file := range g.traced.Loaded {
		if resource := game.Resources[file]; resource != nil && g.traced.Shows(file) {
			texts = append(texts, textsInScene(file, resource)...)
		}
	}
	for _, script := range game.AllScripts() {
		if g.traced.Shows(script.Path) {
			texts = append(texts, g.textsInScript(script)...)
		}
	}
	return texts
}

func textsInScene(file string, resource *project.Resource) (texts []shownText) {
	for node := range resource.Tagged("node") {
		for _, field := range node.Props {
			if slices.Contains(textProperties, path.Base(field.Key)) {
				texts = append(texts, shownText{file, int(field.Line), field.Text})
			}
		}
	}
	return texts
}

func (g *Game) textsInScript(script *project.Script) (texts []shownText) {
	tree := script.Tree()
	var collect func(n gdscript.Node) bool
	collect = func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.String:
			if _, sure := g.traced.Runs(script, n); sure {
				texts = append(texts, shownText{script.Path, script.LinesAbove + tree.LineOf(n), n.Value})
			}
		case *gdscript.Ternary:
			gdscript.Inspect(n.Then, collect)
			gdscript.Inspect(n.Else, collect)
		case *gdscript.Binary, *gdscript.Paren, *gdscript.Array:
			return true
		}
		return false
	}
	tree.EachUse(func(use gdscript.Use) {
		// A variable of the script's own may hold a text that is never drawn.
		if use.Assigned != nil && use.Decl == nil && slices.Contains(textProperties, use.Name) {
			gdscript.Inspect(use.Assigned, collect)
		}
	})
	return texts
}

// glyphsOf lists the characters beyond ASCII that need a glyph, each once.
func glyphsOf(texts ...shownText) (glyphs []rune) {
	for _, shown := range texts {
		for _, r := range shown.text {
			if r > unicode.MaxASCII && unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) && r != unicode.ReplacementChar {
				glyphs = append(glyphs, r)
			}
		}
	}
	slices.Sort(glyphs)
	return slices.Compact(glyphs)
}

// fonts lists the fonts in the pack, also those that are pictures or resources.
func (g *Game) fonts() (fonts []string) {
	game := g.plan.Project
	for _, file := range game.Files {
		if g.Has(file.Path) && isFont(game, file.Path) {
			fonts = append(fonts, file.Path)
		}
	}
	return fonts
}

func isFont(game *project.Project, file string) bool {
	if resource := game.Resources[file]; resource != nil {
		return len(resource.Sections) > 0 && resource.Sections[0].Attrs.Get("type").Text == "FontFile"
	}
	if slices.Contains(fontEndings, project.Ext(file)) {
		return true
	}
	settings, _ := game.Read(file + ".import") // a file with none is no font
	return strings.Contains(settings, `importer="font_data`)
}

const glyphHint = "On a desktop Godot borrows the glyph from a system font; on the web it draws a box. " +
	"Add a font that has it as a fallback of yours, or use another character."

func missingGlyphs(texts []shownText, lacking []rune) (findings []gates.Finding) {
	const named = 8
	for _, shown := range texts {
		var names []string
		for _, glyph := range glyphsOf(shown) {
			if slices.Contains(lacking, glyph) && len(names) < named {
				names = append(names, fmt.Sprintf("%c (%U)", glyph, glyph))
			}
		}
		if len(names) > 0 {
			message := "no font in the pack has " + strings.Join(names, ", ")
			findings = addPlace(findings, rules.MissingGlyph.Finding(rules.AtLine(shown.file, shown.line), message, glyphHint))
		}
	}
	return findings
}
