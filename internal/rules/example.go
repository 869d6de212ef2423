package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/godot/project"
)

// Example is a small project as a txtar archive, in which each file follows a line such as "-- main.gd --".
//
// A line that must draw a finding ends in the mark " #! TEXT" or " ;! TEXT", where TEXT is part of the message.
// The mark is taken off, so it suits a file of any kind. A finding with no line counts as on the first.
// A scene may write @(path) for an external resource, and needs no header. Without a project.godot, the project is of Godot 4.
type Example string

// ExampleFile is a file as it is written out.
type ExampleFile struct {
	Name, Text string
	// Marks has the text of each mark, by its line.
	Marks map[int]string
}

var (
	mark      = regexp.MustCompile(`(?:^|[ \t]+)[#;]! (.*)`)
	shorthand = regexp.MustCompile(`@\(([^)]+)\)`)
)

// Files lists the example's files. Of two with one name, the later takes the place of the earlier.
func (e Example) Files() (files []ExampleFile) {
	for _, archived := range txtar.Parse([]byte(e)).Files {
		file := ExampleFile{Name: archived.Name, Marks: map[int]string{}}
		lines := strings.Split(spellOut(file.Name, string(archived.Data)), "\n")
		for i, line := range lines {
			if parts := mark.FindStringSubmatch(line); parts != nil {
				file.Marks[i+1] = parts[1]
				lines[i] = strings.TrimSuffix(line, parts[0])
			}
		}
		file.Text = strings.Join(lines, "\n")
		files = slices.DeleteFunc(files, func(earlier ExampleFile) bool { return earlier.Name == file.Name })
		files = append(files, file)
	}
	return files
}

var storedAs = map[string]string{".gd": "Script", ".tscn": "PackedScene"}

// spellOut gives a scene its header and its external resources.
func spellOut(name, text string) string {
	if ext := project.Ext(name); ext != ".tscn" && ext != ".tres" {
		return text
	}
	header := "[gd_scene format=3]"
	if strings.HasPrefix(text, "[gd_") {
		header, text, _ = strings.Cut(text, "\n")
	}
	for id := 100; shorthand.MatchString(text); id++ {
		parts := shorthand.FindStringSubmatch(text)
		class, known := storedAs[project.Ext(parts[1])]
		if !known {
			class = "Resource"
		}
		header += fmt.Sprintf("\n[ext_resource type=%q path=%q id=\"%d\"]", class, "res://"+parts[1], id)
		text = strings.ReplaceAll(text, parts[0], fmt.Sprintf(`ExtResource("%d")`, id))
	}
	return header + "\n" + text
}

// Load writes the example into a folder, and reads it from there as any project is read.
func (e Example) Load(dir string) (*project.Project, error) {
	settings := ExampleFile{Name: project.File, Text: "config_version=5\n"}
	for _, file := range append([]ExampleFile{settings}, e.Files()...) {
		path := filepath.Join(dir, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, []byte(file.Text), 0o644); err != nil {
			return nil, err
		}
	}
	return project.Load(dir)
}

// Repaired is the whole of the healthy project.
func (r *Rule) Repaired() Example {
	return Example(mark.ReplaceAllString(string(r.Planted), "")) + "\n" + r.Healthy
}
