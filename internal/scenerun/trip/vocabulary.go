package trip

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

const mostWords, longestText = 400, 24

// specialKeys is the engine's KEY_SPECIAL, above which lie the keys that type nothing.
const specialKeys = 1 << 22

// Vocabulary is what the game's scripts let on about the input that they read.
type Vocabulary struct {
	// Keys are spelt as in the Input Map, and Pad as the ends of JOY_BUTTON_ constants.
	Keys []string `json:"keys"`
	Pad  []string `json:"pad"`
	// KeyCodes are the keys that scenes and resources store, as an exported variable or an input addon does.
	KeyCodes []int `json:"key_codes"`
	// Polled has the actions and keys that count for as long as they are held.
	Polled []string `json:"polled"`
	// Texts and Numbers are worth typing.
	Texts   []string `json:"texts"`
	Numbers []int    `json:"numbers"`
	Mouse   bool     `json:"mouse"`
	Touch   bool     `json:"touch"`
	Typing  bool     `json:"typing"`
	// Closing means that the game listens for the window's close button.
	Closing bool `json:"closing"`
}

var (
	keyConstant  = regexp.MustCompile(`\bKEY_([A-Z0-9_]+)`)
	padConstant  = regexp.MustCompile(`\bJOY_BUTTON_([A-Z0-9_]+)`)
	polling      = regexp.MustCompile(`Input\.(?:get_vector|get_axis|get_action_\w*strength|is_action_pressed|is_\w*key_pressed)\([^)]*`)
	quoted       = regexp.MustCompile(`["']([^"']+)["']`)
	number       = regexp.MustCompile(`\b\d{1,6}\b`)
	keyProperty  = regexp.MustCompile(`(?:^|_)key(?:code|_code)?$`)
	mouseUse     = regexp.MustCompile(`InputEventMouse|_mouse_position\(|MOUSE_BUTTON_`)
	closingUse   = regexp.MustCompile(`WM_CLOSE_REQUEST|(?:root|get_root\(\)|get_window\(\)|get_viewport\(\))\.(?:connect\(&?")?close_requested`)
	modifierKeys = []string{"Ctrl", "Shift", "Alt", "Meta"}
	modifiers    = [][2]string{{"ctrl_pressed", "Ctrl+"}, {"control_pressed", "Ctrl+"}, {"shift_pressed", "Shift+"}, {"alt_pressed", "Alt+"}}
)

// VocabularyOf reads these scripts of the game, and its scenes and resources.
func VocabularyOf(game *project.Project, scripts []*project.Script) (v Vocabulary) {
	for _, script := range scripts {
		v.addInputs(script.Source)
		v.addLiterals(script)
	}
	for _, name := range slices.Sorted(maps.Keys(game.Resources)) {
		if !project.InAddons(name) {
			v.addStoredKeys(game.Resources[name].Sections)
		}
	}
	// A game that stores its keys stores its mouse buttons too, or leaves them to an addon.
	v.Mouse = v.Mouse || len(v.KeyCodes) > 0
	return v
}

func (v *Vocabulary) addStoredKeys(sections []*scene.Section) {
	for _, section := range sections {
		for _, property := range section.Props {
			code, _ := strconv.Atoi(property.Text)
			isKey := code >= ' ' && code <= 'Z' || code > specialKeys && code < specialKeys+256
			if isKey && keyProperty.MatchString(property.Key) {
				add(&v.KeyCodes, code)
			}
		}
	}
}

func (v *Vocabulary) addInputs(source string) {
	for _, key := range keysIn(source) {
		add(&v.Keys, key)
		for _, modifier := range modifiers {
			if strings.Contains(source, modifier[0]) && !slices.Contains(modifierKeys, key) {
				add(&v.Keys, modifier[1]+key)
			}
		}
	}
	for _, match := range padConstant.FindAllStringSubmatch(source, -1) {
		add(&v.Pad, match[1])
	}
	for _, call := range polling.FindAllString(source, -1) {
		for _, key := range keysIn(call) {
			add(&v.Polled, key)
		}
		for _, match := range quoted.FindAllStringSubmatch(call, -1) {
			add(&v.Polled, match[1])
		}
	}
	v.Mouse = v.Mouse || mouseUse.MatchString(source)
	v.Closing = v.Closing || closingUse.MatchString(source)
	v.Touch = v.Touch || strings.Contains(source, "InputEventScreen")
	v.Typing = v.Typing || strings.Contains(source, ".unicode") || strings.Contains(source, ".as_text")
}

func (v *Vocabulary) addLiterals(script *project.Script) {
	for _, digits := range number.FindAllString(script.Source, -1) {
		value, _ := strconv.Atoi(digits)
		add(&v.Numbers, value)
	}
	if script.Tree().Err != nil {
		return
	}
	gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
		text, isText := n.(*gdscript.String)
		switch {
		case !isText || text.Value == "" || len(text.Value) > longestText || strings.Contains(text.Value, "://"):
		case strings.HasPrefix(text.Value, "ui_") && !slices.Contains(v.Texts, text.Value):
			v.Texts = append(v.Texts, text.Value) // it marks a built-in action as the game's own, so there is always room
		default:
			add(&v.Texts, text.Value)
		}
		return true
	})
}

// keysIn turns KEY_KP_ENTER into "Kp Enter".
func keysIn(source string) (keys []string) {
	for _, match := range keyConstant.FindAllStringSubmatch(source, -1) {
		words := strings.FieldsFunc(match[1], func(r rune) bool { return r == '_' })
		for i, word := range words {
			words[i] = word[:1] + strings.ToLower(word[1:])
		}
		keys = append(keys, strings.Join(words, " "))
	}
	return keys
}

func add[T comparable](list *[]T, item T) {
	if len(*list) < mostWords && !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}
