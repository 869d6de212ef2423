package cli

import (
	"io"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

func TestPromisesOnlyGrow(t *testing.T) {
	data, err := os.ReadFile(env.Path("fixtures", "promises", "names.txt"))
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(string(data)), "\n")
	offered := slices.Concat(commandLine(), codes(t), kitNames(t), jsonFields("", reflect.TypeFor[report.Run](), nil), []string{
		"exit green " + strconv.Itoa(exitGreen), "exit red " + strconv.Itoa(exitRed),
		"exit refused " + strconv.Itoa(exitRefused), "exit untrusted " + strconv.Itoa(exitUntrusted),
	})
	for _, name := range promised {
		if !slices.Contains(offered, name) {
			t.Errorf("a promise is broken: %s", name)
		}
	}
	for _, name := range offered {
		if !slices.Contains(promised, name) {
			t.Errorf("hide this, or promise it for ever in names.txt: %s", name)
		}
	}
}

func testParser() *kong.Kong {
	return newParser(&commands{}, Program{Stdout: io.Discard}, func(int) {})
}

func commandLine() (names []string) {
	var visit func(node *kong.Node, path string)
	visit = func(node *kong.Node, path string) {
		names = append(names, "command "+path)
		for _, flag := range node.Flags {
			names = append(names, "flag "+path+" --"+flag.Name)
			if flag.Tag.Negatable != "" {
				names = append(names, "flag "+path+" --no-"+flag.Name)
			}
			if flag.Short != 0 {
				names = append(names, "flag "+path+" -"+string(flag.Short))
			}
		}
		for _, child := range node.Children {
			visit(child, path+" "+child.Name)
		}
	}
	visit(testParser().Model.Node, "gdgate")
	return names
}

var codeConstant = regexp.MustCompile(`(?m)^\t\w+ +(Reason|Grade|Topic) = "(.*)"`)

// codes lists the reason codes, and the other fixed words of a finding.
func codes(t *testing.T) (names []string) {
	source, err := os.ReadFile(env.Path("gates", "finding.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range codeConstant.FindAllStringSubmatch(string(source), -1) {
		names = append(names, strings.ToLower(found[1])+" "+found[2])
	}
	return names
}

var (
	kitClass  = regexp.MustCompile(`(?m)^class _?([A-Z]\w*).*\n((?:\t.*\n|\n)*)`)
	kitEnum   = regexp.MustCompile(`(?m)^enum _?([A-Z]\w*) \{([^}]*)\}`)
	kitValue  = regexp.MustCompile(`(?m)(?:^|,)\s*([A-Z_]+)\b`)
	kitMember = regexp.MustCompile(`(?m)^(?:static )?(?:func|var|const|class|enum) ([a-zA-Z]\w*)`)
)

// kitMembers lists what a script declares, and what its inner classes and enums do.
func kitMembers(source string) (names []string) {
	add := func(owner, text string, member *regexp.Regexp) {
		for _, found := range member.FindAllStringSubmatch(text, -1) {
			names = append(names, owner+found[1])
		}
	}
	add("", source, kitMember)
	for _, class := range kitClass.FindAllStringSubmatch(source, -1) {
		add(class[1]+".", strings.ReplaceAll("\n"+class[2], "\n\t", "\n"), kitMember)
	}
	for _, enum := range kitEnum.FindAllStringSubmatch(source, -1) {
		add(enum[1]+".", regexp.MustCompile(`#.*`).ReplaceAllString(enum[2], ""), kitValue)
	}
	return names
}

func kitNames(t *testing.T) (names []string) {
	paths, _ := filepath.Glob(env.Path("fixtures", "lab", "addons", "gdgate", "*.gd"))
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, member := range kitMembers(string(source)) {
			names = append(names, "kit "+filepath.Base(path)+" "+member)
		}
	}
	return names
}

// jsonFields lists each type's fields only where the type first appears.
func jsonFields(path string, kind reflect.Type, seen map[reflect.Type]bool) (names []string) {
	if seen == nil {
		seen = map[reflect.Type]bool{}
	}
	for kind.Kind() == reflect.Pointer || kind.Kind() == reflect.Slice {
		kind = kind.Elem()
	}
	if kind.Kind() != reflect.Struct || seen[kind] {
		return nil
	}
	seen[kind] = true
	for field := range kind.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			names = append(append(names, "json "+path+name), jsonFields(path+name+".", field.Type, seen)...)
		}
	}
	return names
}
