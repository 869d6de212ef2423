package kit

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"gdgate/fixtures"
	"gdgate/internal/plan"
)

var notInName = regexp.MustCompile(`[^a-z0-9]+`)

// TestName makes test_buy_a_sword of "Test Buy-a sword". It is test_ and the fallback if the words leave nothing.
func TestName(words, fallback string) string {
	words = notInName.ReplaceAllString(strings.ToLower(words), "_")
	words = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(words, "test_"), "_test"), "_")
	if words == "" {
		words = fallback
	}
	return "test_" + words
}

// WriteTest never overwrites: it numbers the name until that is free, or holds this very source. It returns that name.
func WriteTest(projectDir, name, source string) (string, error) {
	if err := os.MkdirAll(filepath.Join(projectDir, path.Dir(name)), 0o777); err != nil {
		return "", err
	}
	stem := strings.TrimSuffix(name, ".gd")
	for number := 2; ; number++ {
		target := filepath.Join(projectDir, name)
		file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_, err = file.WriteString(source)
			return name, errors.Join(err, file.Close())
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		if present, _ := os.ReadFile(target); string(present) == source {
			return name, nil
		}
		name = fmt.Sprintf("%s_%d.gd", stem, number)
	}
}

// InstallForPlay installs the kit unless the project has one that can play the game, and reports whether it did.
func InstallForPlay(projectDir string) (bool, error) {
	if _, err := os.Stat(filepath.Join(projectDir, plan.KitGame)); err == nil {
		return false, nil
	}
	_, err := Install(fixtures.Kit(), projectDir)
	return err == nil, err
}
