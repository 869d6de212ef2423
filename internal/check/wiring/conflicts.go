package wiring

import (
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
	"gdgate/internal/sys/text"
)

// dataFiles are read by no type-check, so a marker in one shows only when the game runs.
var dataFiles = set(".json", ".cfg", ".ini", ".csv", ".po", ".import", ".uid", ".gdshaderinc", ".gdextension")

const largestDataFile = 4 << 20

// checkConflicts also names a scene that cannot be read for any other reason, since nothing in it is checked.
func (s *survey) checkConflicts() {
	for _, file := range s.game.Files {
		name, resource := file.Path, s.game.Resources[file.Path]
		unreadable := resource != nil && resource.Err != nil
		if !s.covers(name) || !unreadable && (!dataFiles[project.Ext(name)] || file.Stamp.Size > largestDataFile || s.testing(name)) {
			continue
		}
		source, _ := s.game.Read(name) // a file that cannot be read has no marker to show
		if line := markerIn(source, resource); line > 0 {
			why := because(rules.ConflictMarker, say("Resolve the merge conflict."), "%s has a conflict marker", name)
			s.report(why, lineOf(name, line))
		} else if unreadable {
			why := because(rules.UnreadableScene, say("Repair the line, or restore the file."),
				"%s cannot be read, so its references are not checked: %s", name, resource.Err.Message)
			s.reportAs(guess, why, lineOf(name, resource.Err.Line))
		}
	}
}

// markerIn gives the line of the first marker, or 0. In a scene, only what follows the first syntax error is no text.
func markerIn(source string, resource *project.Resource) int {
	if !strings.Contains(source, "<<<<<<< ") && !strings.Contains(source, ">>>>>>> ") && resource == nil {
		return 0
	}
	number := 0
	for line := range strings.Lines(source) {
		number++
		inData := resource == nil && line[0] != '='
		inScene := resource != nil && number >= resource.Err.Line
		if (inData || inScene) && text.IsConflictMarker(line) {
			return number
		}
	}
	return 0
}
