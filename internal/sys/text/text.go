package text

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Printable makes untrusted text safe to show on one line of a terminal or a report.
func Printable(text string) string {
	if isPlainASCII(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case r == '\n':
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\uFFFE', r == '\uFFFF':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// isPlainASCII spares most lines of a flood the look-up of each character.
func isPlainASCII(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// Shorten cuts text to about limit bytes. The result never keeps a longer string alive.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return strings.Clone(text)
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

var plainWord = regexp.MustCompile(`^[\w./:@+][\w./:@+=-]*$`)

// ShellWord quotes text, if need be, so that a printed command can be pasted.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// ShellNames is the end of a command that names suites, with a seed unless that is "". A name that
// starts with a dash would be read as a flag, so the names then come last, after --.
func ShellNames(seed string, names ...string) string {
	var flags, words []string
	if seed != "" {
		flags = append(flags, "--seed="+seedWord(seed))
	}
	isLikeFlag := false
	for _, name := range names {
		words = append(words, ShellWord(name))
		isLikeFlag = isLikeFlag || strings.HasPrefix(name, "-")
	}
	if isLikeFlag {
		return strings.Join(slices.Concat(flags, []string{"--"}, words), " ")
	}
	return strings.Join(append(words, flags...), " ")
}

// seedWord needs no quotes for a minus, since it follows the = of its flag.
func seedWord(seed string) string {
	if digits, isNegative := strings.CutPrefix(seed, "-"); isNegative {
		return "-" + ShellWord(digits)
	}
	return ShellWord(seed)
}
