package named_test

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"gdgate/internal/check"
	"gdgate/internal/check/named"
	"gdgate/internal/check/wiring"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/checktest"
	"gdgate/internal/test/env"
)

// BenchmarkRules times inference and every rule that reads it, on the game in $GDGATE_GAME and on ten copies of it in one project.
// Reading the files is left out. The one engine start that answers for names which no class lists is not.
func BenchmarkRules(b *testing.B) {
	dir := os.Getenv("GDGATE_GAME")
	if dir == "" {
		b.Skip("set GDGATE_GAME to a Godot project")
	}
	game, err := project.Load(dir)
	if err != nil {
		b.Fatal(err)
	}
	once, tenTimes := checktest.Input(b, multiplied(b, game, 1)), checktest.Input(b, multiplied(b, game, 10))
	if got := len(tenTimes.Plan.Project.Scripts); got != 10*len(game.Scripts) {
		b.Fatalf("the copies have %d scripts", got)
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, in := range []check.Input{once, tenTimes} {
			began := time.Now()
			check.RunAll(b.Context(), in, []check.Check{named.Check{}, wiring.Check{}})
			spent[i] += time.Since(began)
		}
	}
	b.ReportMetric(spent[0].Seconds()/float64(b.N), "s/game")
	b.ReportMetric(spent[1].Seconds()/spent[0].Seconds(), "ten-times/game")
}

var uid = regexp.MustCompile(` uid="[^"]*"`)

// multiplied writes copies of a game's scripts and scenes into one project, each with classes and autoloads of its own.
func multiplied(b *testing.B, game *project.Project, copies int) (dir string) {
	dir, settings := b.TempDir(), "config_version=5\n[autoload]\n"
	for i := range copies {
		folder := fmt.Sprint("copy", i)
		own := func(name string) string {
			if game.Classes[name] != nil || game.Autoloads()[name] != "" {
				return fmt.Sprint(name, "Copy", i)
			}
			return name
		}
		for name, file := range game.Autoloads() {
			settings += fmt.Sprintf("%s=\"*res://%s/%s\"\n", own(name), folder, file)
		}
		for _, file := range game.Files {
			if file.Path == project.File {
				continue // it would make the copy a project of its own
			}
			var text string
			if game.Scripts[file.Path] != nil || game.Resources[file.Path] != nil {
				text, _ = game.Read(file.Path)
				text = strings.ReplaceAll(uid.ReplaceAllString(text, ""), "res://", "res://"+folder+"/")
			}
			if game.Scripts[file.Path] != nil {
				text = renamedInCode(text, own)
			}
			env.Write(b, path.Join(dir, folder, file.Path), text)
		}
	}
	env.Write(b, path.Join(dir, project.File), settings)
	return dir
}

// renamedInCode leaves strings and node paths as they are.
func renamedInCode(source string, rename func(string) string) string {
	return regexp.MustCompile(`"[^"\n]*"|[$%][\w/%]+|\w+`).ReplaceAllStringFunc(source, rename)
}
