package executor

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"gdgate/internal/godot/errorlog"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
)

var asksAServer = regexp.MustCompile(`HTTPRequest|HTTPClient|request_completed`)

// OfflineErrors tells the errors that the engine raises only because a process has been cut off from the network.
func (r Executor) OfflineErrors(spec proc.Spec) func(errorlog.Error) bool {
	if spec.Limits == nil || spec.Limits.Network || !spec.Limits.Offline {
		return func(errorlog.Error) bool { return false }
	}
	var asking sync.Map
	return func(report errorlog.Error) bool {
		name, inProject := strings.CutPrefix(report.Where().File, "res://")
		if !report.IsOfEmptyJSON() || !inProject || !filepath.IsLocal(name) {
			return report.IsOfBeingOffline()
		}
		asks, known := asking.Load(name)
		if !known {
			source, _ := files.Read(filepath.Join(r.ProjectDir, name), files.SourceLimit)
			asks = asksAServer.Match(source)
			asking.Store(name, asks)
		}
		return asks == true
	}
}
