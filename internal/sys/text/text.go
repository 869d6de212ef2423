package text

import (
	"regexp"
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
