package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
)

// folders is the order of imports: a folder may import only itself and those before it.
// docs/architecture.md gives each one's job.
var folders = strings.Fields(`fixtures internal/sys internal/godot gates internal/rules internal/framework internal/plan
	internal/scenerun suites internal/report internal/executor internal/check controls internal/workspace
	internal/cache internal/session runner internal/command internal/cli . internal/test`)

const mostInternalFolders = 15

var impure = []string{"os", "os/exec", "io/fs", "syscall", "net", "context"}

// forbidden keeps the judging of output pure, and planning from starting processes.
var forbidden = map[string][]string{
	"gates":                   impure,
	"internal/sys/text":       append([]string{"time"}, impure...),
	"internal/godot/errorlog": append([]string{"time"}, impure...),
	"internal/rules":          {"os/exec", "gdgate/internal/sys/proc"},
	"suites":                  {"gdgate/internal/sys/proc"},
}

var clock = regexp.MustCompile(`\btime\.(?:Now|Since|Until|Sleep|After|Tick|New)`)

// rankOf is -1 for a package in a folder that is not listed.
func rankOf(pkg string) int {
	return slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

func violations(t *testing.T, sources fs.FS) (found []string) {
	err := fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, _ := fs.ReadFile(sources, name)
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		pkg := path.Dir(name)
		if rankOf(pkg) < 0 {
			found = append(found, name+" is in a folder that is not listed")
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			own, isOwn := strings.CutPrefix(imported, "gdgate/")
			if isOwn && rankOf(own) > rankOf(pkg) || slices.Contains(forbidden[pkg], imported) {
				found = append(found, name+" imports "+imported)
			}
		}
		if pkg == "gates" && clock.Match(source) {
			found = append(found, name+" uses the clock")
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestImportsFlowOneWay(t *testing.T) {
	for _, violation := range violations(t, os.DirFS(".")) {
		t.Error(violation)
	}
	if entries, _ := os.ReadDir("internal"); len(entries) > mostInternalFolders {
		t.Errorf("internal/ has %d folders; put the new one in a family", len(entries))
	}
}

func TestPlantedViolationsAreRejected(t *testing.T) {
	planted := fstest.MapFS{
		"gates/a.go":            {Data: []byte(`package gates; import "os"`)},
		"gates/b.go":            {Data: []byte(`package gates; import "time"; var now = time.Now()`)},
		"suites/a.go":           {Data: []byte(`package suites; import "gdgate/runner"`)},
		"internal/new/a.go":     {Data: []byte(`package new`)},
		"internal/sys/git/a.go": {Data: []byte(`package git; import "gdgate/internal/godot/project"`)},
	}
	if found := violations(t, planted); len(found) != len(planted) {
		t.Errorf("found only %q", found)
	}
}
