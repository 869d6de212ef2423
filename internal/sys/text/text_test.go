package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// linesOf writes the input size bytes at a time. A later piece of a long line is marked with a plus.
func linesOf(input string, size int) (got []string) {
	lines := NewLines(func(text string, start bool) {
		if !start {
			text = "+" + text
		}
		got = append(got, text)
	})
	for chunk := range slices.Chunk([]byte(input), size) {
		_, _ = lines.Write(chunk)
	}
	lines.Flush()
	return got
}

func TestLinesAreAsATerminalShowsThem(t *testing.T) {
	for input, want := range map[string][]string{
		"a\n\nb":                      {"a", "", "b"},
		"a\r\nb\r\r\n":                {"a", "b"},
		"10%\rFAIL\n":                 {"10%", "FAIL"},
		"\x1b[1;32mPASS\x1b[0m\n":     {"PASS"},
		"\x1b]8;;a.gd\aa\x1b]8;;\a\n": {"a"},
		"":                            nil,
	} {
		for _, size := range []int{1, 100} {
			if diff := cmp.Diff(want, linesOf(input, size)); diff != "" {
				t.Errorf("%q, %d bytes at a time:\n%s", input, size, diff)
			}
		}
	}
}

func TestALongLineIsCutAlikeAndNeverThroughAnError(t *testing.T) {
	const marker = "SCRIPT ERROR: gone"
	for before := maxPiece - carry - 80; before < maxPiece-carry+8; before++ {
		input := strings.Repeat("x", before) + marker + strings.Repeat("y", maxPiece)
		pieces := linesOf(input, len(input))
		if len(pieces) < 2 || strings.ReplaceAll(strings.Join(pieces, ""), "+", "") != input || pieces[1][0] != '+' {
			t.Fatalf("after %d bytes: %d pieces do not add up to the line", before, len(pieces))
		}
		if !slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(piece, marker) }) {
			t.Errorf("after %d bytes, the error is split", before)
		}
		if !slices.Equal(pieces, linesOf(input, 333)) {
			t.Errorf("after %d bytes, the cuts depend on the writes", before)
		}
	}
}

func TestTextIsMadeSafeToShow(t *testing.T) {
	for _, c := range [][2]string{
		{Printable("a\tb\nc\x1b[2J\u202eé"), "a\tb c\ufffd[2J\ufffdé"},
		{Shorten("abc", 3), "abc"},
		{Shorten("aéb", 2), "a…"},
		{ShellWord("tests/test_a.gd"), "tests/test_a.gd"},
		{ShellWord("it's $HOME"), `'it'\''s $HOME'`},
		{ShellWord(""), "''"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
