package ci

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"path"
	"sort"
	"strconv"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// coverageCases has the minimum, and under --since each changed line that never ran.
func coverageCases(run *report.Run) []testCase {
	if run.Coverage == nil || run.Sharded {
		return nil
	}
	suite := report.Suite{Name: "coverage", Result: report.Pass}
	if run.BelowMinimum() {
		suite.Result, suite.Findings = report.Fail, []report.Finding{{Reason: gates.Coverage, Message: run.Coverage.Summary()}}
	}
	for _, file := range run.Coverage.Files {
		for _, line := range file.Missed {
			if run.Coverage.Since != "" {
				suite.Warnings = append(suite.Warnings, report.Finding{Reason: gates.Coverage, Message: "no suite runs this changed line", File: file.File, Line: line})
			}
		}
	}
	return []testCase{{"coverage", suite}}
}

// times is all that is known of how often something ran.
func times(ran bool) int {
	if ran {
		return 1
	}
	return 0
}

// filesOf is the coverage as other programs need it.
func filesOf(run *report.Run) (files []report.CoveredFile) {
	if run.Coverage == nil {
		return nil
	}
	for _, file := range run.Coverage.Files {
		file.Branches = withUnseenWays(file)
		files = append(files, file)
	}
	return files
}

// withUnseenWays adds a taken way to each decision that ran, but took none of the ways that can be seen.
// It must have taken another. Without that, genhtml calls the file corrupt, and Codecov counts the line as missed.
func withUnseenWays(file report.CoveredFile) (branches []report.Branch) {
	isTaken, next := false, 0
	for i, branch := range file.Branches {
		branches = append(branches, branch)
		isTaken = isTaken || branch.Taken
		if branch.Way == next {
			next++
		}
		if i+1 < len(file.Branches) && file.Branches[i+1].Line == branch.Line {
			continue
		}
		if !isTaken && !file.Misses(branch.Line) {
			branches = append(branches, report.Branch{Line: branch.Line, Way: next, Taken: true})
		}
		isTaken, next = false, 0
	}
	return branches
}

// startOf is a function's first line that counts. genhtml stops at a function that starts on any other, such as its declaration.
func startOf(file report.CoveredFile, function int) int {
	if lines := linesOf(file, function).Lines; len(lines) > 0 {
		return lines[0]
	}
	return file.Functions[function].Line
}

// LCOV writes the coverage as a tracefile. That of a run which ended before its suites is empty.
func LCOV(run *report.Run) ([]byte, error) {
	var out bytes.Buffer
	for _, file := range filesOf(run) {
		t := report.TotalsOf(file)
		fmt.Fprintf(&out, "TN:\nSF:%s\n", text.Printable(file.File))
		for i, function := range file.Functions {
			fmt.Fprintf(&out, "FN:%d,%s\n", startOf(file, i), text.Printable(function.Name))
		}
		for _, function := range file.Functions {
			fmt.Fprintf(&out, "FNDA:%d,%s\n", times(function.Ran), text.Printable(function.Name))
		}
		fmt.Fprintf(&out, "FNF:%d\nFNH:%d\n", t.Functions.Of, t.Functions.Ran)
		for _, branch := range file.Branches {
			taken := strconv.Itoa(times(branch.Taken))
			if file.Misses(branch.Line) {
				taken = "-"
			}
			fmt.Fprintf(&out, "BRDA:%d,0,%d,%s\n", branch.Line, branch.Way, taken)
		}
		fmt.Fprintf(&out, "BRF:%d\nBRH:%d\n", t.Branches.Of, t.Branches.Ran)
		for _, line := range file.Lines {
			fmt.Fprintf(&out, "DA:%d,%d\n", line, times(!file.Misses(line)))
		}
		fmt.Fprintf(&out, "LF:%d\nLH:%d\nend_of_record\n", t.Lines.Of, t.Lines.Ran)
	}
	return out.Bytes(), nil
}

type (
	rates struct {
		Line       float64 `xml:"line-rate,attr"`
		Branch     float64 `xml:"branch-rate,attr"`
		Complexity int     `xml:"complexity,attr"`
	}
	cobertura struct {
		XMLName xml.Name `xml:"coverage"`
		rates
		LinesCovered    int                 `xml:"lines-covered,attr"`
		LinesValid      int                 `xml:"lines-valid,attr"`
		BranchesCovered int                 `xml:"branches-covered,attr"`
		BranchesValid   int                 `xml:"branches-valid,attr"`
		Version         string              `xml:"version,attr"`
		Timestamp       int64               `xml:"timestamp,attr"`
		Source          string              `xml:"sources>source"`
		Packages        []*coberturaPackage `xml:"packages>package"`
	}
	coberturaPackage struct {
		Name string `xml:"name,attr"`
		rates
		Classes []coberturaClass `xml:"classes>class"`
	}
	coberturaClass struct {
		Name string `xml:"name,attr"`
		File string `xml:"filename,attr"`
		rates
		Methods []coberturaMethod `xml:"methods>method"`
		Lines   []coberturaLine   `xml:"lines>line"`
	}
	coberturaMethod struct {
		Name      string `xml:"name,attr"`
		Signature string `xml:"signature,attr"`
		rates
		Lines []coberturaLine `xml:"lines>line"`
	}
	coberturaLine struct {
		Number     int    `xml:"number,attr"`
		Hits       int    `xml:"hits,attr"`
		Branch     bool   `xml:"branch,attr"`
		Conditions string `xml:"condition-coverage,attr,omitempty"`
	}
)

func ratesOf(t report.Totals) rates {
	return rates{Line: t.Lines.Percent() / 100, Branch: t.Branches.Percent() / 100}
}

// Cobertura writes the coverage as Cobertura's XML, with a package for each folder.
func Cobertura(run *report.Run) ([]byte, error) {
	if run.Coverage == nil {
		return nil, nil // with no lines, it would claim that all of them ran
	}
	files := filesOf(run)
	t := report.TotalsOf(files...)
	doc := cobertura{
		rates: ratesOf(t), LinesCovered: t.Lines.Ran, LinesValid: t.Lines.Of, BranchesCovered: t.Branches.Ran, BranchesValid: t.Branches.Of,
		Version: "gdgate", Timestamp: run.Started.UnixMilli(), Source: run.Base,
	}
	folders := map[string][]report.CoveredFile{}
	for _, file := range files {
		folder := path.Dir(file.File)
		if folders[folder] = append(folders[folder], file); len(folders[folder]) == 1 {
			doc.Packages = append(doc.Packages, &coberturaPackage{Name: folder})
		}
	}
	for _, folder := range doc.Packages {
		folder.rates = ratesOf(report.TotalsOf(folders[folder.Name]...))
		for _, file := range folders[folder.Name] {
			folder.Classes = append(folder.Classes, classOf(file))
		}
	}
	data, err := xml.MarshalIndent(doc, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, data), err
}

func classOf(file report.CoveredFile) coberturaClass {
	class := coberturaClass{Name: file.File, File: file.File, rates: ratesOf(report.TotalsOf(file))}
	branches := map[int]report.Share{}
	for _, branch := range file.Branches {
		branches[branch.Line] = report.Share{Ran: branches[branch.Line].Ran + times(branch.Taken), Of: branches[branch.Line].Of + 1}
	}
	for _, number := range file.Lines {
		line := coberturaLine{Number: number, Hits: times(!file.Misses(number))}
		if share := branches[number]; share.Of > 0 {
			line.Branch, line.Conditions = true, fmt.Sprintf("%d%% (%d/%d)", int(share.Percent()), share.Ran, share.Of)
		}
		class.Lines = append(class.Lines, line)
	}
	for i, function := range file.Functions {
		own := linesOf(file, i)
		method := coberturaMethod{Name: function.Name, Signature: "()", rates: ratesOf(report.TotalsOf(own))}
		for _, number := range own.Lines {
			method.Lines = append(method.Lines, coberturaLine{Number: number, Hits: times(!file.Misses(number))})
		}
		class.Methods = append(class.Methods, method)
	}
	return class
}

// linesOf narrows a file to one of its functions.
func linesOf(file report.CoveredFile, function int) report.CoveredFile {
	first, last := file.Functions[function].Line, file.Functions[function].LastLine
	within := func(lines []int) []int {
		return lines[sort.SearchInts(lines, first):sort.SearchInts(lines, max(first, last+1))]
	}
	from := sort.Search(len(file.Branches), func(i int) bool { return file.Branches[i].Line >= first })
	to := sort.Search(len(file.Branches), func(i int) bool { return file.Branches[i].Line > max(first, last) })
	return report.CoveredFile{Lines: within(file.Lines), Missed: within(file.Missed), Branches: file.Branches[from:to]}
}
