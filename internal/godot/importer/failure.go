package importer

import (
	"fmt"
	"strings"

	"gdgate/internal/godot/errorlog"
	"gdgate/internal/sys/proc"
)

// Failure is an import that did not reach its end.
type Failure struct {
	// Ending is Succeeded for an editor that quit before its scan was done.
	Ending  proc.Ending
	Message string
	// Where is the place in the project of the error that Message names, if it has one.
	Where errorlog.Frame
}

// transcript keeps what matters of an import's error stream.
type transcript struct {
	first   *errorlog.Error
	scanned bool
	// lacksBlender means that the editor called the whole import off, although it exits 0.
	lacksBlender bool
}

func (t *transcript) stream() *errorlog.Stream {
	return errorlog.NewStream(func(line string, _ bool) { t.scanned = t.scanned || strings.HasSuffix(line, scanEnded) }, func(found errorlog.Error) {
		t.lacksBlender = t.lacksBlender || strings.HasPrefix(found.Message, "Blender path is invalid or not set")
		// The editor has harmless complaints of its own, so the first error in the project goes before them.
		if found.Kind != errorlog.Warning && (t.first == nil || t.first.Where().File == "" && found.Where().File != "") {
			t.first = &found
		}
	})
}

func (im Importer) judge(process proc.Result, said transcript) *Failure {
	// Older editors can crash while they shut down, as Godot 3.2.3 does. By then all is written.
	if said.scanned && process.Ending() != proc.Cancelled {
		return nil
	}
	failure := &Failure{Ending: process.Ending(), Message: "the import " + process.Describe()}
	switch failure.Ending {
	case proc.Cancelled:
		failure.Message = fmt.Sprintf("the import was still running after %v", im.Limit)
	case proc.Succeeded:
		if im.Engine.CanImport() {
			return nil
		}
		failure.Message = "the editor quit before it had imported the project"
	case proc.Signalled, proc.Failed:
	}
	if said.first != nil {
		failure.Message, failure.Where = failure.Message+"; its first error: "+said.first.Message, said.first.Where()
	}
	return failure
}
