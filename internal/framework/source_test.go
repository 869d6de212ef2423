package framework

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const manyFunctions = `extends GutTest
# func test_comment():
var text := """
func test_text():
"""
@warning_ignore("x") func test_annotated():
	var lambda := func test_lambda(): pass
static func test_static(): pass
class Fake extends Node:
	func test_connection(): pass
class TestRules:
	extends Base
	class Deeper:
		func test_deeper(): pass
	func test_inner(): pass
class Other:
	extends GutTest
	func test_other(): pass

func test_last(
		a := 1):
	pass
`

func TestFunctionsAreThoseThatCanBeTests(t *testing.T) {
	files, _ := find(t, env.Project(t, "-- project.godot --\n-- a.gd --\n"+manyFunctions))
	var got []string
	for _, function := range files["a.gd"].Tests {
		got = append(got, fmt.Sprint(function.FullName(), ":", function.Line))
	}
	if want := []string{"test_annotated:6", "TestRules.test_inner:15", "Other.test_other:18", "test_last:20"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func FuzzFunctions(f *testing.F) {
	f.Add(manyFunctions)
	f.Add("class\n\tfunc")
	f.Fuzz(func(t *testing.T, source string) {
		for _, function := range registry[0].functionsOf(&project.Script{Source: source}) {
			if !strings.HasPrefix(function.Name, "test_") || !strings.Contains(source, function.Name) || function.Line < 1 {
				t.Fatalf("found %+v", function)
			}
		}
	})
}

// Taking out trailing commas must not change what sound JSON says.
func FuzzTrailingComma(f *testing.F) {
	f.Add(`{"prefix": "a,]", "dirs": ["x\",}", "y\\"], "n": [1, 2]}`)
	f.Fuzz(func(t *testing.T, text string) {
		var before, after any
		if json.Unmarshal([]byte(text), &before) != nil {
			return
		}
		if err := json.Unmarshal([]byte(trailingComma.ReplaceAllString(text, "$1$2")), &after); err != nil || !reflect.DeepEqual(before, after) {
			t.Fatalf("%v became %v (%v)", before, after, err)
		}
	})
}
