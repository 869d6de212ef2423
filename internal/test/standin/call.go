package standin

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// call is what gdgate asks of the engine.
type call struct {
	words   []string
	project string
	// folders has those that differ from run to run, as the engine spells them, each before its name on a tape.
	folders []string
}

var scratchFolder = regexp.MustCompile(`^.*/gdgate-\d+/([a-z]+)-\d+`)

func thisCall() call {
	c := call{words: slices.Concat(os.Args[1:], []string{os.Getenv("GDGATE_SUM")},
		strings.Split(contentOf(os.Getenv("GDGATE_CHECK_LIST")), "\n"))}
	for _, word := range c.words {
		if found := scratchFolder.FindStringSubmatch(filepath.ToSlash(word)); found != nil {
			c.folders = append(c.folders, found[0], "<"+found[1]+">")
		}
	}
	if at := slices.Index(c.words, "--path"); at >= 0 {
		c.project = c.words[at+1]
		c.folders = append(c.folders, filepath.ToSlash(c.project), "<project>")
	}
	return c
}

func (c call) imports() bool { return slices.Contains(c.words, "--import") }

// script is the source of the project's own script that is to run, or "".
func (c call) script() string {
	at := slices.Index(c.words, "--script")
	if at < 0 {
		return ""
	}
	return contentOf(filepath.Join(c.project, strings.TrimPrefix(c.words[at+1], "res://")))
}

// question is the same on every system, as long as gdgate spells each res:// path as the engine needs it.
func (c call) question() []string {
	var words []string
	for _, word := range c.words {
		if filepath.IsAbs(word) {
			word = c.generalise(filepath.ToSlash(word))
		}
		words = append(words, word)
	}
	return words
}

func (c call) key() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", c.question())))
}

func (c call) generalise(text string) string { return strings.NewReplacer(c.folders...).Replace(text) }

func (c call) localise(text string) string {
	names := slices.Clone(c.folders)
	slices.Reverse(names)
	return strings.NewReplacer(names...).Replace(text)
}
