package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// askers has the fields of plan.Suite that say which kind it is, and the files of each kind's own package.
// Besides those, only the plan and the drivers may ask whether one is nil.
var askers = map[string]string{
	"Smoke": "internal/scenerun/smoke/*", "Shot": "internal/scenerun/screenshot/*", "Comparison": "internal/scenerun/screenshot/*",
	"Export": "internal/scenerun/export/*", "Kit": "", "Framework": "",
}

func mayAsk(file, field string) bool {
	return slices.ContainsFunc([]string{"internal/plan/*", "internal/executor/driver*", askers[field]}, func(pattern string) bool {
		matches, _ := path.Match(pattern, file)
		return matches
	})
}

// fieldHeldToNil is the X of `suite.X == nil` and the like, or "". It sees through `if x := suite.X; x != nil`.
func fieldHeldToNil(node ast.Node) string {
	var held []ast.Expr
	switch node := node.(type) {
	case *ast.BinaryExpr:
		if other, ok := node.Y.(*ast.Ident); ok && other.Name == "nil" {
			held = append(held, node.X)
		}
	case *ast.IfStmt:
		if assignment, ok := node.Init.(*ast.AssignStmt); ok {
			held = assignment.Rhs
		}
	}
	for _, expression := range held {
		if field, ok := expression.(*ast.SelectorExpr); ok {
			return field.Sel.Name
		}
	}
	return ""
}

func questionsOfKind(t *testing.T, sources fs.FS) (found []string) {
	err := fs.WalkDir(sources, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, _ := fs.ReadFile(sources, name)
		places := token.NewFileSet()
		file, err := parser.ParseFile(places, name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			field := fieldHeldToNil(node)
			if _, isKind := askers[field]; isKind && !mayAsk(name, field) {
				found = append(found, fmt.Sprintf("%s asks for %s; use a trait of the suite, or its driver", places.Position(node.Pos()), field))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestOnlyThePlanAndTheDriversAskForASuitesKind(t *testing.T) {
	for _, question := range questionsOfKind(t, os.DirFS(".")) {
		t.Error(question)
	}
}

func TestPlantedQuestionsOfKindAreRejected(t *testing.T) {
	planted := fstest.MapFS{
		"runner/a.go":                  {Data: []byte(`package runner; var is = suite.Smoke != nil`)},
		"internal/executor/a.go":       {Data: []byte(`package executor; func f() { if kit := job.Kit; kit == nil {} }`)},
		"internal/scenerun/smoke/a.go": {Data: []byte(`package smoke; var is = all[0].Shot == nil`)},
	}
	if found := questionsOfKind(t, planted); len(found) != len(planted) {
		t.Errorf("found only %q", found)
	}
}
