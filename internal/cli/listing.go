package cli

import (
	"encoding/json"

	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// listing is what `list --json` writes. Fields are only ever added.
type listing struct {
	Version int           `json:"version"`
	Suites  []listedSuite `json:"suites"`
	LeftOut []listedFile  `json:"left_out"`
}

type listedSuite struct {
	Name      string   `json:"name"`
	File      string   `json:"file,omitempty"`
	Command   []string `json:"command,omitempty"`
	Framework string   `json:"framework,omitempty"`
	Tags      []string `json:"tags,omitempty"`
	Missing   string   `json:"missing,omitempty"`
	Tests     []string `json:"tests"`
	// With --cached, one of these is set.
	Reused      bool   `json:"reused,omitempty"`
	RunsBecause string `json:"runs_because,omitempty"`
}

type listedFile struct {
	File string `json:"file"`
	Why  string `json:"why"`
}

func (*listCommand) writesJSON() {}

func (a *app) writeListing(p *plan.Resolved, due map[string]string) error {
	all := listing{Version: report.Version, Suites: []listedSuite{}, LeftOut: []listedFile{}}
	for _, suite := range p.Chosen {
		entry := listedSuite{Name: suite.Name, Command: suite.Command, Tags: suite.Tags, Missing: suite.Missing, Tests: append([]string{}, suite.ChosenTests()...)}
		why, runs := due[suite.Name]
		if entry.Reused, entry.RunsBecause = due != nil && !runs, why; suite.Path != "" {
			entry.File = a.shown(p.Project.Abs(suite.Path))
		}
		entry.Framework = suite.Traits().Framework
		all.Suites = append(all.Suites, entry)
	}
	for _, left := range p.LeftOut {
		all.LeftOut = append(all.LeftOut, listedFile{a.shown(p.Project.Abs(left.Path)), left.Why})
	}
	data, err := json.MarshalIndent(all, "", "  ")
	if err == nil {
		err = a.Reports.deliver(a.Reports.JSON, append(data, '\n'))
	}
	if err != nil {
		return reportFile{flag: "--json", path: a.Reports.JSON}.unwritable(err)
	}
	return nil
}
