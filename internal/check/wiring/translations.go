package wiring

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/rules"
)

var (
	// keyLike tells a key from text in the source language, which needs no entry.
	keyLike = regexp.MustCompile(`^(?:[A-Z][A-Z\d]*(?:[_.][A-Z\d]+)+|[a-z][a-z\d]*(?:[_.][a-z\d]+)+)$`)
	// contextArg is which argument of a translating method, from 0, is the context. The key is always the first.
	contextArg = map[string]int{"tr": 1, "atr": 1, "translate": 1, "tr_n": 3, "atr_n": 3, "translate_plural": 3}
	// editors show their text as it is.
	editors = set("LineEdit", "TextEdit", "CodeEdit")
)

// checkTranslation is for a call that translates a key.
func (s *survey) checkTranslation(code *script, use gdscript.Use) {
	if contextArg[use.Name] == 0 || use.Arg(0) == nil {
		return
	}
	decl, _ := s.model.DeclOf(code.Script, use.Node)
	mayBeOwn := decl != nil || use.Receiver != nil && s.model.Declarers(use.Name) != nil
	if !code.Tree().IsGlobal(use.Receiver, "TranslationServer") && (mayBeOwn || strings.HasPrefix(use.Name, "translate")) {
		return
	}
	// From Godot 4.7 on, atr falls back on the context of its control.
	context, known := "", !strings.HasPrefix(use.Name, "atr") || !s.names.setsContexts
	if given := use.Arg(contextArg[use.Name]); given != nil {
		context, known = s.game.StringValue(code.Script, given)
	}
	if key := s.game.ConstantText(code.Script, use.Arg(0)); known && !code.tested[key] {
		s.reportAs(guess, s.lackingTranslation(key, context), code.at(use.Arg(0).Range().Start))
	}
}

// checkStoredText takes a control's text for a key only if some real key starts alike.
// Otherwise it may be a stand-in that a script replaces.
func (s *survey) checkStoredText(declared scenetree.Declaration, field scene.Field) {
	if !strings.HasSuffix(field.Key, "text") || !keyLike.MatchString(field.Text) || !s.isShownText(declared.Node(), field.Key) {
		return
	}
	start := field.Text[:1+strings.IndexAny(field.Text, "_.")]
	s.reportUnlessMended(guess, declared.Place, lineOf(declared.Scene, int(field.Line)), func(at scenetree.Place) outcome {
		if !s.isTranslated(at, field.Key) {
			return outcome{}
		}
		context, _ := at.Node().Value("translation_context")
		why := s.lackingTranslation(field.Text, context.Text)
		if why == nil || !slices.ContainsFunc(s.translationKeys(), func(key string) bool { return strings.HasPrefix(key, start) }) {
			return outcome{}
		}
		return outcome{broken: why}
	})
}

// isShownText reports whether a property holds text that the engine would translate, and not a script's or what a player edits.
func (s *survey) isShownText(n *scenetree.Node, key string) bool {
	if key == "text" && editors[n.Class] || key == "translation_context" || strings.HasPrefix(key, "metadata/") {
		return false
	}
	decl, _ := s.declared(n.Script.Class(), key)
	return decl == nil && (!n.Foreign || key == "text")
}

// isTranslated reports whether automatic translation is certainly on. A node inherits that from the nearest one above that sets it.
func (s *survey) isTranslated(at scenetree.Place, key string) bool {
	const always, disabled = "1", "2"
	if mode, _ := at.Node().Value("tooltip_auto_translate_mode"); key == "tooltip_text" && (mode.Text == always || mode.Text == disabled) {
		return mode.Text == always
	}
	for _, n := range slices.Backward(at.Trail) {
		mode, _ := n.Value("auto_translate_mode")
		older, _ := n.Value("auto_translate")
		if mode.Text == disabled || older.Text == "false" || s.switchesTranslation(n.Script) {
			return false
		}
		if mode.Text == always {
			return true
		}
	}
	return s.game.Settings.Get("internationalization/rendering/root_node_auto_translate").Value != "false"
}

func (s *survey) switchesTranslation(source *project.Script) bool {
	return slices.ContainsFunc(s.model.Ancestry(source.Class()), func(t project.Type) bool {
		return s.names.code[t.Script].says(
			"auto_translate", "auto_translate_mode", "set_auto_translate", "set_auto_translate_mode", "set_message_translation",
			"translation_context", "set_translation_context", "set_translation_domain",
		)
	})
}

func (s *survey) lackingTranslation(key, context string) *cause {
	if !keyLike.MatchString(key) || s.names.addsTranslations || !s.engine.denies(translates, context, key) {
		return nil
	}
	wanted := key
	if context != "" {
		wanted = fmt.Sprintf("%s in the context %s", key, context)
	}
	return because(rules.MissingTranslation, func() string {
		if slices.Contains(s.translationKeys(), key) {
			return "A table has that key, but under another context or with no text. Correct the context, or translate it."
		}
		return rules.Suggest(key, s.translationKeys(), "Add it to a translation, or correct the key.")
	}, "no translation has the key %s, so players see the key itself", wanted)
}

var keyInTable = regexp.MustCompile(`(?m)^(?:msgid )?"?([\w.]+)["\t,;]`)

// translationKeys reads the tables only once some key is found wanting.
func (s *survey) translationKeys() []string {
	if s.keys != nil {
		return s.keys
	}
	s.keys = []string{}
	for _, file := range s.game.Files {
		if ext := project.Ext(file.Path); ext == ".po" || ext == ".csv" {
			table, _ := s.game.Read(file.Path) // without it there is only no suggestion
			for _, parts := range keyInTable.FindAllStringSubmatch(table, -1) {
				s.keys = append(s.keys, parts[1])
			}
		}
	}
	return s.keys
}
