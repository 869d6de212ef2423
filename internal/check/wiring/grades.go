package wiring

import (
	"slices"

	"gdgate/gates"
)

// severity is the grade of one use of a cause, and its topic if it is a leftover.
type severity struct {
	grade gates.Grade
	topic gates.Topic
}

var (
	breaks          = severity{grade: gates.Break}
	guess           = severity{grade: gates.Guess}
	staleConnection = severity{gates.Leftover, gates.StaleConnection}
	lostValue       = severity{gates.Leftover, gates.LostValue}
	staleTrack      = severity{gates.Leftover, gates.StaleTrack}
	staleReference  = severity{gates.Leftover, gates.StaleReference}
	inUnusedFile    = severity{gates.Leftover, gates.UnusedFile}
)

var worstFirst = []gates.Grade{gates.Break, gates.Leftover, gates.Guess}

func (s severity) rank() int { return slices.Index(worstFirst, s.grade) }

// severityOf lowers the severity of a use to what its cause allows. A break needs a file, and a scene, that can be reached.
func (c *causes) severityOf(use severity, why *cause, at spot) severity {
	switch {
	case why.isGuess:
		return guess
	case use == breaks && (!c.reaches(at.file) || !c.isInUse(why)):
		return inUnusedFile
	}
	return use
}

// isInUse is false of a cause that lies in a scene which cannot be reached.
func (c *causes) isInUse(why *cause) bool { return why.scene == "" || c.reaches(why.scene) }
