package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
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
	offered := slices.Concat(commandLine(), goNames(t), kitNames(t), jsonFields("", reflect.TypeFor[report.Run](), nil), []string{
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

func goNames(t *testing.T) (names []string) {
	for _, pkg := range []string{"controls", "gates", "runner", "suites"} {
		paths, _ := filepath.Glob(env.Path(pkg, "*.go"))
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(path, "_test.go") && ast.FileExports(file) {
				for _, name := range exportsOf(file) {
					names = append(names, "go "+pkg+"."+name)
				}
			}
		}
	}
	return names
}

// exportsOf takes a file that has been trimmed to its exports. A reason code shows as its constant's value.
func exportsOf(file *ast.File) (names []string) {
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			name := node.Name.Name + strings.TrimPrefix(types.ExprString(node.Type), "func")
			if node.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(node.Recv.List[0].Type), "*") + "." + name
			}
			if token.IsExported(name) {
				names = append(names, name)
			}
			return false
		case *ast.ValueSpec:
			names = append(names, node.Names[0].Name+" = "+types.ExprString(node.Values[0]))
		case *ast.TypeSpec:
			names = append(names, node.Name.Name)
			if fields, ok := node.Type.(*ast.StructType); ok {
				for _, field := range fields.Fields.List {
					for _, name := range field.Names {
						names = append(names, node.Name.Name+"."+name.Name+" "+types.ExprString(field.Type))
					}
				}
			}
		}
		return true
	})
	return names
}

var (
	kitClass  = regexp.MustCompile(`(?m)^class ([A-Z]\w*).*\n((?:\t.*\n|\n)*)`)
	kitEnum   = regexp.MustCompile(`(?m)^enum ([A-Z]\w*) \{([^}]*)\}`)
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
