package wiring

import (
	"regexp"
	"strings"

	"gdgate/internal/godot/project"
)

var (
	// dataFiles are read by no type-check, so a marker in one shows only when the game runs.
	dataFiles      = set(".json", ".cfg", ".ini", ".csv", ".po", ".import", ".uid", ".gdshaderinc", ".gdextension")
	conflictMarker = regexp.MustCompile(`^(?:<{7} |>{7} |={7}\s*$|\|{7} )`)
)

const largestDataFile = 4 << 20

// checkConflicts also names a scene that cannot be read for any other reason, since nothing in it is checked.
func (s *survey) checkConflicts() {
	for _, file := range s.game.Files {
		name, resource := file.Path, s.game.Resources[file.Path]
		unreadable := resource != nil && resource.Err != nil
		if !s.covers(name) || !unreadable && (!dataFiles[project.Ext(name)] || file.Stamp.Size > largestDataFile || s.testing(name)) {
			continue
		}
		text, _ := s.game.Read(name) // a file that cannot be read has no marker to show
		if line := markerIn(text, resource); line > 0 {
			s.report(because(say("Resolve the merge conflict."), "%s has a conflict marker", name), spot{name, line})
		} else if unreadable {
			why := because(say("Repair the line, or restore the file."),
				"%s cannot be read, so its references are not checked: %s", name, resource.Err.Message)
			s.reportAs(guess, why, spot{name, resource.Err.Line})
		}
	}
}

// markerIn gives the line of the first marker, or 0. In a scene, only what follows the first syntax error is no text.
func markerIn(text string, resource *project.Resource) int {
	if !strings.Contains(text, "<<<<<<< ") && !strings.Contains(text, ">>>>>>> ") && resource == nil {
		return 0
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; conflictMarker.MatchString(line) && (resource == nil && line[0] != '=' || resource != nil && number >= resource.Err.Line) {
			return number
		}
	}
	return 0
}
