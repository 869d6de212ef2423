package report

import (
	"fmt"
	"strings"

	"gdgate/internal/sys/text"
)

// Pack is what an export holds, and how it was run.
type Pack struct {
	// Preset and Platform are "" for a pack that was built elsewhere, if its preset was not named.
	Preset   string `json:"preset,omitempty"`
	Platform string `json:"platform,omitempty"`
	Bytes    int64  `json:"bytes"`
	Files    int    `json:"files"`
	// Largest has paths from the project's folder.
	Largest []PackedFile `json:"largest"`
	// Reused means that an earlier run made it, of the same files.
	Reused bool `json:"reused,omitempty"`
	// RanWith is "" if it was not run.
	RanWith string `json:"ran_with,omitempty"`
	// RanOn is the system that it ran on, if that is not its own.
	RanOn string `json:"ran_on,omitempty"`
}

// PackedFile is a file of the project, with the size that it has in a pack.
type PackedFile struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
}

// What can run a pack.
const (
	WithEditor   = "editor binary"
	WithTemplate = "debug template"
)

// Lines says what the pack holds, and then how it ran.
func (p *Pack) Lines() []string {
	var largest []string
	for _, file := range p.Largest {
		largest = append(largest, file.Path+" "+size(file.Bytes))
	}
	holds := fmt.Sprintf("the pack is %s in %s", size(p.Bytes), text.Plural(p.Files, "file"))
	if p.Reused {
		holds += ", reused"
	}
	ran := "ran with the " + p.RanWith
	switch {
	case p.RanWith == "":
		ran = "not run, since it lacks files"
	case p.RanOn != "":
		ran += fmt.Sprintf(", on this system (%s) and not on %s", p.RanOn, p.Platform)
	}
	return []string{holds + "; " + ran, "largest: " + strings.Join(largest, ", ")}
}

func size(bytes int64) string {
	switch {
	case bytes >= 1e6:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	case bytes >= 1e3:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%d B", bytes)
}
