package cover

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/command/since"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/report"
)

var exemption = regexp.MustCompile(`\bgdgate:\s*no-cover\b`)

// counted is a script and its lines that count, which start at 1 even if it is built in.
type counted struct {
	script  *project.Script
	source  string
	outline debugger.Outline
	lines   map[int]bool
	exempt  map[int]bool
}

func count(script *project.Script, source string, changed since.Lines) counted {
	tree := script.Tree()
	c := counted{script: script, source: source, outline: debugger.OutlineOf(tree), lines: map[int]bool{}, exempt: exemptLines(tree)}
	for _, statement := range c.outline.Statements {
		if !c.exempt[statement.Line] && changed(script.LinesAbove+tree.Line(statement.Start), script.LinesAbove+tree.Line(statement.End-1)) {
			c.lines[statement.Line] = true
		}
	}
	return c
}

// exemptLines has all of whatever starts on the line of a no-cover comment, or on the next if the comment stands alone.
func exemptLines(tree *gdscript.File) map[int]bool {
	marked, exempt := map[int]bool{}, map[int]bool{}
	for _, comment := range tree.Comments {
		if !exemption.MatchString(tree.Text(comment)) {
			continue
		}
		line, before := tree.LineOf(comment), tree.Source[:comment.Start]
		if strings.Trim(before[strings.LastIndexByte(before, '\n')+1:], " \t\uFEFF") == "" {
			line++
		}
		marked[line] = true
	}
	gdscript.Inspect(tree.Class, func(n gdscript.Node) bool {
		starts := marked[tree.LineOf(n)]
		switch n := n.(type) {
		case *gdscript.Class, *gdscript.Block, *gdscript.If: // their first part stands for itself
			return len(marked) > 0
		case *gdscript.Decl:
			starts = starts || marked[tree.Line(n.NameAt)] || len(n.Annotations) > 0 && marked[tree.LineOf(n.Annotations[0])]
		}
		for line := tree.LineOf(n); starts && line <= tree.Line(n.Range().End-1); line++ {
			exempt[line] = true
		}
		return !starts
	})
	return exempt
}

// seen is what a recorder knows.
type seen interface {
	Ran(place debugger.Place) bool
	Suites(source string) []string
}

// fileOf takes the scripts of one file.
func fileOf(scripts []counted, record seen) report.CoveredFile {
	file := report.CoveredFile{Missed: []int{}}
	missed := map[int]bool{}
	for _, c := range scripts {
		ran := func(line int) bool { return record.Ran(debugger.Place{Source: c.source, Line: line}) }
		for line := range c.lines {
			missed[c.script.LinesAbove+line] = missed[c.script.LinesAbove+line] || !ran(line)
		}
		c.addFunctions(&file, ran)
		c.addBranches(&file, ran)
		file.Suites = append(file.Suites, record.Suites(c.source)...)
	}
	file.Lines, file.Suites = slices.Sorted(maps.Keys(missed)), slices.Compact(slices.Sorted(slices.Values(file.Suites)))
	for _, line := range file.Lines {
		if missed[line] {
			file.Missed = append(file.Missed, line)
		}
	}
	slices.SortStableFunc(file.Functions, func(a, b report.CoveredFunction) int { return cmp.Compare(a.Line, b.Line) })
	slices.SortStableFunc(file.Branches, func(a, b report.Branch) int { return cmp.Compare(a.Line, b.Line) })
	return file
}

// addFunctions takes those with a line that counts.
func (c counted) addFunctions(file *report.CoveredFile, ran func(line int) bool) {
	for _, function := range c.outline.Functions {
		line, last := function.Line, c.script.Tree().Line(function.End-1)
		for line <= last && !c.lines[line] {
			line++
		}
		if line > last {
			continue
		}
		name := function.Name
		if _, id, builtIn := strings.Cut(c.source, "::"); builtIn { // two in a scene may each have a _ready
			name = fmt.Sprintf("%s.%s", id, name)
		}
		above := c.script.LinesAbove
		file.Functions = append(file.Functions, report.CoveredFunction{Name: name, Line: above + function.Line, LastLine: above + last, Ran: ran(function.Entry)})
	}
}

func (c counted) addBranches(file *report.CoveredFile, ran func(line int) bool) {
	for _, decision := range c.outline.Decisions {
		for way, line := range decision.Ways {
			switch {
			case !c.lines[decision.Line] || c.exempt[line]:
			case line == 0:
				file.UnknownBranches++
			default:
				file.Branches = append(file.Branches, report.Branch{Line: c.script.LinesAbove + decision.Line, Way: way, Taken: ran(line)})
			}
		}
	}
}
