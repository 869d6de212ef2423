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

// tiers is the direction of imports: a package may not import one of a later tier.
// A package that is not named is of the tier marked "*".
var tiers = [][]string{
	{"internal/output", "internal/gdscript", "internal/scene"},
	{"gates"},
	{"internal/atomicfile", "internal/textfile", "internal/tomlfile", "internal/tree", "internal/project", "internal/lock", "internal/proc", "internal/pool"},
	{"internal/plan", "internal/framework", "internal/report"},
	{"*"},
	{"controls"},
	{"runner"},
	{"internal/testbed", "internal/mutate", "internal/failsbefore"},
	{"internal/cli"},
	{"."},
}

// forbidden keeps the gates pure, and planning from starting processes or knowing of a run.
// It also keeps git, the importer and the runner from knowing what their callers do with them.
var forbidden = map[string][]string{
	"gates":             {"os", "os/exec", "io/fs", "syscall", "net", "context"},
	"internal/output":   {"os", "os/exec", "io/fs", "syscall", "net", "time"},
	"internal/git":      {"gdgate/internal/generated"},
	"internal/importer": {"gdgate/gates"},
	"runner":            {"gdgate/internal/shard"},
	"suites":            {"gdgate/internal/proc", "gdgate/internal/rig", "gdgate/internal/terminal"},
}

var clock = regexp.MustCompile(`\btime\.(?:Now|Since|Until|Sleep|After|Tick|New)`)

func tierOf(pkg string) int {
	if tier := slices.IndexFunc(tiers, func(names []string) bool { return slices.Contains(names, pkg) }); tier >= 0 {
		return tier
	}
	return tierOf("*")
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
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			own, isOwn := strings.CutPrefix(imported, "gdgate/")
			if isOwn && tierOf(own) > tierOf(pkg) || slices.Contains(forbidden[pkg], imported) {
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
}

func TestPlantedViolationsAreRejected(t *testing.T) {
	planted := fstest.MapFS{
		"gates/a.go":        {Data: []byte(`package gates; import "os"`)},
		"gates/b.go":        {Data: []byte(`package gates; import "time"; var now = time.Now()`)},
		"suites/a.go":       {Data: []byte(`package suites; import "gdgate/runner"`)},
		"internal/new/a.go": {Data: []byte(`package new; import "gdgate/internal/cli"`)},
	}
	if found := violations(t, planted); len(found) != len(planted) {
		t.Errorf("found only %q", found)
	}
}
