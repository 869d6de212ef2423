package env

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

// Manual returns the text of each page, by its path in the repository.
func Manual(t testing.TB) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob(Path("docs", "*.md"))
	reference, _ := filepath.Glob(Path("docs", "reference", "*.md"))
	paths = append(paths, reference...)
	pages := map[string]string{}
	for _, path := range append(paths, Path("README.md"), Path("CONTRIBUTING.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, _ := filepath.Rel(Path(), path)
		pages[filepath.ToSlash(name)] = string(text)
	}
	return pages
}

// Examples returns the fenced blocks of a page that are in one language.
func Examples(page, language string) []string {
	var blocks []string
	for _, block := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, block[1])
	}
	return blocks
}
