package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/jsontext"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/text"
)

var _ = register(Rule{
	ID: "data-syntax", Group: gates.Wiring, Grade: gates.Break,
	Title: "A JSON file that the game reads and that does not parse",
	Fault: "A script or a scene names the file, or its folder, and `JSON.parse_string` gives null for it. The file is read " +
		"as the engine reads it, so a comma after the last entry is fine. If the game may change the text before it " +
		"parses it, this is a warning.",
	Repair: "Correct the file.",
	Planted: `
-- talk.gd --
extends Node

var lines = JSON.parse_string(FileAccess.get_file_as_string("res://talk.json"))
-- talk.json --
{
	"hello": "Good day"
	"bye": "Farewell" #! talk.json is not valid JSON
}
`,
	Healthy: `
-- talk.json --
{
	"hello": "Good day",
	"bye": "Farewell"
}
`,
	Run: findBrokenJSON,
})

// jsonReader is a file of the project that names a JSON file, or with a prefix the start of its path.
type jsonReader struct {
	file, path string
	isPrefix   bool
	// script is nil for a scene or a resource.
	script *project.Script
}

func findBrokenJSON(p *Pass) {
	var readers []jsonReader
	for _, file := range p.Game.Files {
		if project.Ext(file.Path) != ".json" || !p.Judges(file.Path) {
			continue
		}
		if readers == nil {
			readers = jsonReaders(p)
		}
		own := slices.DeleteFunc(slices.Clone(readers), func(r jsonReader) bool {
			return r.path != file.Path && (!r.isPrefix || !strings.HasPrefix(file.Path, r.path))
		})
		if len(own) > 0 {
			checkJSON(p, file.Path, own)
		}
	}
}

func jsonReaders(p *Pass) []jsonReader {
	readers := []jsonReader{}
	for script, literal := range Each[*gdscript.String](p) {
		start, rest := literal.Value, ""
		if at := strings.IndexAny(start, "%{"); at >= 0 {
			start, rest = start[:at], start[at:]
		}
		name, isInProject := strings.CutPrefix(start, "res://")
		switch {
		case rest == "" && project.Ext(start) == ".json":
			readers = append(readers, jsonReader{script.Path, p.Game.Resolve("", start), false, script})
		case isInProject && name != "" && path.Ext(name) == "" && strings.Contains(script.Source, "json"):
			readers = append(readers, jsonReader{script.Path, name, true, script})
		}
	}
	for file, resource := range p.Resources() {
		for _, reference := range resource.References {
			if project.Ext(reference.To) == ".json" {
				readers = append(readers, jsonReader{file: file, path: p.Game.Resolve(file, reference.To)})
			}
		}
	}
	return slices.Compact(readers)
}

func checkJSON(p *Pass, name string, readers []jsonReader) {
	content, err := p.Game.Read(name)
	fault := jsontext.Check(content, p.Game.Major())
	// A conflict has a rule of its own.
	if err != nil || fault == nil || slices.ContainsFunc(slices.Collect(strings.Lines(content)), text.IsConflictMarker) {
		return
	}
	before, rest := content[:fault.Offset], content[fault.Offset:]
	at := AtLine(name, 1+strings.Count(before, "\n"))
	at.Column = 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])
	at.EndColumn = at.Column + 1
	// Comments, placeholders, several values or none may be meant, if the game prepares the text or writes the file.
	mayBeMeant := strings.IndexAny(rest, "/#%$") == 0 || strings.TrimSpace(content) == "" || fault.FollowsValue
	isCertain := func(reader jsonReader) bool {
		plainly, otherwise := parsesJSON(p, reader.script)
		if mayBeMeant {
			return plainly && !otherwise && !reader.isPrefix && !p.says(reader.script, "WRITE")
		}
		return plainly || otherwise || !reader.isPrefix && slices.ContainsFunc(p.Scripts(), func(other *project.Script) bool {
			plainly, _ := parsesJSON(p, other)
			return plainly
		})
	}
	certain := slices.IndexFunc(readers, isCertain)
	mayParse := func(script *project.Script) bool { return p.says(script, "JSON", "parse_json") }
	isStored := func(reader jsonReader) bool { return reader.script == nil }
	if certain < 0 && !slices.ContainsFunc(readers, isStored) && !slices.ContainsFunc(p.Game.AllScripts(), mayParse) {
		return // nothing takes it for JSON
	}
	reader := readers[max(certain, 0)].file
	p.Report(Fault{
		At: at, Message: fmt.Sprintf("%s is not valid JSON: %s", name, fault.Message), IsGuess: certain < 0, Needs: reader,
		Hint: fmt.Sprintf("%s reads it, and the engine cannot parse it. Correct the file here, or just above.", reader),
	})
}

// parsesJSON reports whether a script parses the whole text of a file as it is, and whether it parses any other text.
func parsesJSON(p *Pass, script *project.Script) (plainly, otherwise bool) {
	if script == nil {
		return false, false
	}
	for _, use := range p.Uses(script) {
		given := use.Arg(0)
		switch {
		case given == nil:
		case use.Name == "load" || use.Name == "preload":
			plainly = plainly || project.Ext(p.Model().Text(script, given)) == ".json"
		case use.Name == "parse_string" || use.Name == "parse_json" || use.Name == "parse" && p.says(script, "JSON"):
			reads := calledName(script.Tree().Origin(given))
			variable := script.Tree().DeclOf(given)
			isPlain := (reads == "get_as_text" || reads == "get_file_as_string") && (variable == nil || !variable.Assigned)
			plainly, otherwise = plainly || isPlain, otherwise || !isPlain
		}
	}
	return plainly, otherwise
}
