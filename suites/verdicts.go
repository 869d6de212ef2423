package suites

import (
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// fitVerdicts tells each suite which lines can close it, by what its scripts and the game's can print.
func fitVerdicts(p *plan.Plan) {
	var all []*plan.Suite
	for i := range p.Suites {
		all = append(all, &p.Suites[i])
	}
	for i := range p.Controls {
		all = append(all, &p.Controls[i].Suite)
	}
	ofSuites, closing := map[*project.Script]bool{}, []*plan.Suite{}
	for _, suite := range all {
		if suite.Traits().HasVerdictMade {
			continue
		}
		scripts := ownScripts(p.Project, suite.Path)
		for _, script := range scripts {
			ofSuites[script] = true
		}
		if slices.ContainsFunc(scripts, plan.IsKitBase) {
			keepKitVerdict(p, suite, scripts[0])
		}
		if slices.ContainsFunc(scripts, func(s *project.Script) bool { return plan.IsKitBase(s) || hasVerdict.MatchString(s.Source) }) {
			closing = append(closing, suite)
		}
	}
	if len(closing) > 0 {
		log := gameLog(p.Project, ofSuites)
		for _, suite := range closing {
			suite.GameLog = log
		}
	}
}

// ownScripts lists a script, or those that a scene itself attaches, with their bases.
func ownScripts(game *project.Project, name string) []*project.Script {
	scripts := game.Lineage(game.Scripts[name])
	if scene := game.Resources[name]; scene != nil {
		for _, script := range scene.Scripts {
			scripts = append(scripts, game.Lineage(script)...)
		}
		for _, reference := range scene.References {
			scripts = append(scripts, game.Lineage(game.Scripts[game.Resolve(name, reference.To)])...)
		}
	}
	return scripts
}

// keepKitVerdict lifts the project's pattern from a kit suite, unless it fits the kit's line: a pin may then stand on it.
func keepKitVerdict(p *plan.Plan, suite *plan.Suite, script *project.Script) {
	name := strings.TrimSuffix(path.Base(script.Path), path.Ext(script.Path))
	name = strings.ToUpper(strings.ReplaceAll(testAffix.ReplaceAllString(name, ""), "_", " "))
	if suite.Rules.Verdict != p.Rules.Verdict {
		return
	}
	transcript := gates.NewTranscript(gates.Rules{Verdict: p.Rules.Verdict})
	stdout, _ := transcript.Streams()
	_, _ = io.WriteString(stdout, name+" TEST: PASS - 12 checks")
	if p.Rules.Verdict != nil && !transcript.Judge(gates.Exited(0)).Passed() {
		suite.Rules.Verdict = nil
	}
}

var (
	testAffix = regexp.MustCompile(`^(?:test|verify)_|_tests?$`)
	// hasVerdict finds a string with which a script can say that tests passed.
	hasVerdict = regexp.MustCompile(`["'][^"'\n]*(?:\bPASS(?:ED)?\b|_PASS|(?i:(?:tests?|checks?|all|%d) (?:pass|ok)|failures|%d fail))`)
	ofTesting  = regexp.MustCompile(`(?i)test|check|assert|suite|spec\b|verif|harness|smoke`)
	resultWord = regexp.MustCompile(`(?i)pass(?:e[ds])?|fail(?:ed|s|ures?)?|skip(?:ped)?`)
	ownWord    = regexp.MustCompile(`\pL{3}`)
	totalWord  = regexp.MustCompile(`(?i)total|results?|summary|errors?|all\b`)
	formatted  = regexp.MustCompile(`%[-+\d.*]*[a-zA-Z]|\{\w*\}`)
)

// gameLog matches the lines that read like a result but are worded in the game's own code, or is nil if there are none.
func gameLog(game *project.Project, ofSuites map[*project.Script]bool) *regexp.Regexp {
	const most = 200
	var patterns []string
	for _, script := range game.AllScripts() {
		if ofSuites[script] || ofTesting.MatchString(script.Path) || !mayWordAResult(script.Source) {
			continue
		}
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			if call, ok := n.(*gdscript.Call); ok && len(patterns) < most {
				if pattern := linePattern(call); pattern != "" && !slices.Contains(patterns, pattern) {
					patterns = append(patterns, pattern)
				}
			}
			return true
		})
	}
	if len(patterns) == 0 {
		return nil
	}
	log, _ := regexp.Compile(`(?:` + strings.Join(patterns, "|") + `)\S*$`) // text that is no UTF-8 leaves the game without one
	return log
}

func mayWordAResult(source string) bool {
	lower := strings.ToLower(source)
	return strings.Contains(lower, "fail") || strings.Contains(lower, "passed") || strings.Contains(lower, "skip") || strings.Contains(source, "PASS")
}

// linePattern is for the line that a call would print, if that has a result's word and words of its own.
func linePattern(call *gdscript.Call) string {
	var pieces []string
	for _, arg := range call.Args {
		gdscript.Inspect(arg, func(n gdscript.Node) bool {
			if text, ok := n.(*gdscript.String); ok {
				pieces = append(pieces, formatted.Split(text.Value, -1)...)
			}
			_, joins := n.(*gdscript.Binary)
			return joins
		})
	}
	text := strings.Join(pieces, " ")
	if len(text) > 200 || !resultWord.MatchString(text) || ofTesting.MatchString(text) ||
		!ownWord.MatchString(totalWord.ReplaceAllString(resultWord.ReplaceAllString(text, ""), "")) {
		return ""
	}
	for i, piece := range pieces {
		pieces[i] = regexp.QuoteMeta(piece)
	}
	return strings.Join(pieces, `\S*`)
}
