package export

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/shipped"
	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// Loading is one short start of a pack, in which the engine loads all that the game can reach. It reads standard error.
type Loading struct {
	*text.Lines
	files, fonts []string
	texts        []shownText

	ended   bool
	lacking []rune
}

// NewLoading returns the suite for that start too.
func (g *Game) NewLoading(suite plan.Suite) (*Loading, plan.Suite) {
	l := &Loading{texts: g.shownTexts()}
	l.Lines = text.NewLines(func(line string, _ bool) { l.read(line) })
	for _, file := range g.traced.Loaded {
		// The rest comes with these. Files that preload each other may load from one end only.
		if need, _ := g.traced.Loads(file); need.Way != shipped.Compiled || need.From == project.File {
			l.files = append(l.files, file)
		}
	}
	if len(glyphsOf(l.texts...)) > 0 {
		l.fonts = g.fonts()
	}
	suite.Name += ":load"
	suite.Smoke = &plan.Smoke{Frames: 1, Main: true}
	// The errors that play is expected to raise may or may not come so early.
	suite.Rules.AllowErrors = slices.Clone(suite.Rules.AllowErrors)
	for expected := range suite.Rules.ExpectErrors {
		suite.Rules.AllowErrors = append(suite.Rules.AllowErrors, expected)
	}
	suite.Rules.ExpectErrors = nil
	return l, suite
}

// orders is what autoload.gd reads.
func (l *Loading) orders() string {
	return strings.Join([]string{strings.Join(l.files, "\n"), strings.Join(l.fonts, "\n"), string(glyphsOf(l.texts...))}, "\f")
}

func (l *Loading) read(line string) {
	var glyph rune
	if _, err := fmt.Sscanf(line, "gdgate pack: no glyph %d", &glyph); err == nil {
		l.lacking = append(l.lacking, glyph)
	}
	l.ended = l.ended || strings.TrimSpace(line) == fmt.Sprintf("gdgate pack: loaded %d", len(l.files))
}

// Ended reports whether the engine came to the end of the list.
func (l *Loading) Ended() bool { return l.ended }

// Warnings is for a start that has ended.
func (l *Loading) Warnings() []gates.Finding { return missingGlyphs(l.texts, l.lacking) }
