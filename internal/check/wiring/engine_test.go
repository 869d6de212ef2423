package wiring_test

import (
	"encoding/base64"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/check/wiring"
	"gdgate/internal/test/checktest"
	"gdgate/internal/test/env"
)

var says = regexp.MustCompile(`(?m)^says: (.*)$`)

func TestPlantedProjects(t *testing.T) {
	env.Godot(t)
	paths, _ := filepath.Glob(env.Path("fixtures", "gauntlet", "wiring", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			for _, file := range archive.Files {
				name, encoded := strings.CutSuffix(file.Name, ".base64")
				if encoded {
					file.Data, err = base64.StdEncoding.DecodeString(string(file.Data))
				}
				if err != nil {
					t.Fatal(err)
				}
				env.Write(t, filepath.Join(dir, name), string(file.Data))
			}
			findings := checktest.Run(t, dir, wiring.Check{})
			wanted := says.FindAllStringSubmatch(string(archive.Comment), -1)
			if len(findings) != min(len(wanted), 1) {
				t.Fatalf("%s%+v", archive.Comment, findings)
			}
			for _, parts := range wanted {
				if !strings.Contains(findings[0].Message, parts[1]) {
					t.Errorf("%s%+v", archive.Comment, findings)
				}
			}
		})
	}
}
