package terminal

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
)

// pictures names the baselines that a suite has dropped, and says where those of a red suite are, unless a finding has.
func (p *Printer) pictures(suite report.Suite) {
	if p.Quiet {
		return
	}
	for _, picture := range suite.Pictures {
		if picture.Result == screenshot.Unused {
			p.Line(Doubt, indent+"unused: ", "no test takes a picture for "+picture.Baseline+". Delete it, or bring the check back")
		}
	}
	told := slices.ContainsFunc(suite.Pictures, func(picture report.Picture) bool {
		return picture.Result != screenshot.Same && picture.Result != screenshot.Unused && p.shownUnder(suite)
	})
	if taken := suite.Taken(); len(taken) > 0 && (p.Verbose || suite.Result == report.Fail && !told) {
		p.Line(Faint, indent+"pictures: "+commonFolder(taken), "")
	}
}

// shownUnder reports whether all of a suite's findings were shown under its own name.
func (p *Printer) shownUnder(suite report.Suite) bool {
	_, other := p.untold(suite.Name, suite.Findings)
	return other == ""
}

// allPictures says where the pictures of the whole run are.
func (p *Printer) allPictures(run *report.Run) {
	var taken []string
	for _, suite := range run.Suites {
		taken = append(taken, suite.Taken()...)
	}
	if len(taken) > 0 && !p.Quiet && !run.Cached {
		p.Line(Plain, "pictures", fmt.Sprintf("   %d in %s", len(taken), commonFolder(taken)))
	}
}

func commonFolder(files []string) string {
	folder := path.Dir(files[0])
	for _, file := range files {
		for !strings.HasPrefix(file, folder+"/") && folder != path.Dir(folder) {
			folder = path.Dir(folder)
		}
	}
	return folder
}
