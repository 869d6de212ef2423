package unrun

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

var (
	// mayRunTests is the files outside the testing side through which a suite is followed.
	mayRunTests = regexp.MustCompile(`(?i)test|spec|runner|harness|^addons/`)
	testAffix   = regexp.MustCompile(`(?i)^(?:test|verify)_|_(?:tests?|spec)$`)
	testLike    = regexp.MustCompile(`(?i:^(?:test|verify|smoke)_|_(?:tests?|check|regression|smoke|spec)$)|^Test[A-Z]|Tests?$`)
	// testData is where tests keep the scripts that they only read, which may look like tests.
	testData = regexp.MustCompile(`(?i)/(?:fixtures?|resources|samples?|examples?|test_?data|data|mocks?|stubs?)/`)
	listers  = []string{"DirAccess", "Directory", "list_directory"}
)

func stemOf(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// followSuites marks all that the suites, the controls and the autoloads name, and so on.
func (t *tests) followSuites() {
	byWord := map[string][]string{}
	for _, file := range t.game.Files {
		if ext := project.Ext(file.Path); (ext == ".gd" || ext == ".tscn") && mayRunTests.MatchString(file.Path) {
			for _, word := range []string{path.Base(file.Path), stemOf(file.Path), testAffix.ReplaceAllString(stemOf(file.Path), "")} {
				byWord[word] = append(byWord[word], file.Path)
			}
		}
	}
	t.follow(t.starts(), byWord)
	if t.listsFolders {
		t.follow(t.listed(), byWord)
	}
}

func (t *tests) follow(queue []string, byWord map[string][]string) {
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if !t.reached[name] && !project.InTestAddon(name) && (t.started[name] || t.testing[t.game.Scripts[name]] || mayRunTests.MatchString(name)) {
			t.reached[name], queue = true, append(queue, t.namedBy(name, byWord)...)
		}
	}
}

func (t *tests) starts() (files []string) {
	for _, suite := range t.plan.WithControls() {
		files, t.started[suite.Path] = append(files, suite.Path), true
		for _, word := range slices.Concat(suite.Args, suite.EngineArgs) {
			files = append(files, t.under(word[strings.LastIndexByte(word, '=')+1:])...)
		}
		// What a command runs cannot be told.
		t.hasCommand = t.hasCommand || len(suite.Command) > 0
	}
	for _, file := range t.game.Autoloads() {
		if mayRunTests.MatchString(file) {
			files = append(files, file)
		}
	}
	return files
}

func (t *tests) under(prefix string) (names []string) {
	if prefix = strings.TrimPrefix(prefix, "res://"); prefix != "" {
		for _, file := range t.game.Under(prefix) {
			names = append(names, file.Path)
		}
	}
	return names
}

// namedBy also takes a test as named by a word alone, where the script computes paths.
func (t *tests) namedBy(file string, byWord map[string][]string) (names []string) {
	scripts := []*project.Script{t.game.Scripts[file]}
	if scene := t.game.Resources[file]; scene != nil {
		scripts = scene.Scripts
		for _, reference := range scene.References {
			names = append(names, t.game.Resolve(file, reference.To))
		}
	}
	for _, script := range scripts {
		if script == nil {
			continue
		}
		t.running = append(t.running, script)
		computes := false
		for _, load := range deps.Loads(t.game, script) {
			if computes = computes || !load.Whole; load.Whole {
				loaded, _ := load.Files(t.game)
				names = append(names, loaded...)
			}
		}
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			switch n := n.(type) {
			case *gdscript.Ident:
				if class := t.game.Classes[n.Name]; class != nil {
					names = append(names, class.Path)
				}
			case *gdscript.String:
				if names = append(names, t.game.Resolve(file, n.Value), t.game.Resolve("", n.Value)); computes || path.Ext(n.Value) != "" {
					names = append(names, byWord[path.Base(n.Value)]...)
				}
			}
			return true
		})
		if slices.ContainsFunc(listers, func(word string) bool { return strings.Contains(script.Source, word) }) && computes {
			t.listsFolders = true
		}
	}
	return names
}

// listed is for a runner that finds its tests by listing. Any folder that a running script names may be the one.
func (t *tests) listed() (names []string) {
	for _, script := range t.running {
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			if text, ok := n.(*gdscript.String); ok && path.Ext(text.Value) == "" && mayRunTests.MatchString(text.Value) {
				names = append(names, t.under(strings.Split(text.Value, "%")[0])...)
			}
			return true
		})
	}
	if len(names) == 0 {
		for _, script := range t.scripts {
			names = append(names, script.Path)
		}
	}
	return names
}

// firstTest is nil for a script that is no test, such as a library of assertions or a tool.
func (t *tests) firstTest(script *project.Script) gdscript.Node {
	named := testLike.MatchString(stemOf(script.Path)) || endsLikeATest(script) && namedAsTest.MatchString(stemOf(t.sceneWith(script)))
	for _, f := range allFunctionsOf(script) {
		runs := named && (needsNothing(f) || f.name == "run") && !checkName.MatchString(f.name)
		if (isTestName(f.name) || runs) && t.checks(script, f.Body) {
			return f.Func
		}
	}
	return nil
}

func (t *tests) checkFile(script *project.Script) {
	first := t.firstTest(script)
	if first == nil || testData.MatchString(script.Path) || t.hasCommand || script.Abstract || t.heirs[script] != nil {
		return
	}
	hint := "Load it from the script that runs your tests, or put it in `exclude`."
	if at := slices.IndexFunc(t.plan.LeftOut, func(left plan.LeftOut) bool { return left.Path == script.Path && left.Warn }); at >= 0 {
		why := t.plan.LeftOut[at].Why
		hint = strings.ToUpper(why[:1]) + why[1:] + "."
	}
	scene := t.sceneWith(script)
	needsScene := slices.ContainsFunc(t.game.Lineage(script), func(base *project.Script) bool { return base.Path == sceneSuite })
	switch {
	case t.plan.Exclude.Match(scene):
	case scene != "":
		name := "test_" + testAffix.ReplaceAllString(stemOf(scene), "") + ".tscn"
		t.report(rules.UnrunFile, neverRuns, script, first,
			"Name the scene like "+name+" and keep it under tests/, or put it in `include` or `exclude`.",
			"nothing runs the tests in this file: its scene %s is not a suite", scene)
	case needsScene:
		t.report(rules.UnrunFile, cutOff, script, first,
			"Save a scene "+strings.TrimSuffix(script.Path, ".gd")+".tscn with this script on its root, or extend suite.gd.",
			"nothing runs the tests in this file: it is a scene suite, but no scene has it")
	default:
		t.report(rules.UnrunFile, neverRuns, script, first, hint, "nothing runs the tests in this file")
	}
}

func (t *tests) sceneWith(script *project.Script) string {
	for _, file := range t.game.Files {
		if scene := t.game.Resources[file.Path]; scene != nil && (file.Path == script.Path || slices.ContainsFunc(scene.References, func(r project.Reference) bool {
			return t.game.Resolve(file.Path, r.To) == script.Path
		})) {
			return file.Path
		}
	}
	return ""
}

func (t *tests) isSuite(script *project.Script) bool { return t.started[script.Path] }

// checkBase finds a suite that stopped being one when another extended it, and whose start that one replaces.
func (t *tests) checkBase(script *project.Script) {
	heirs := t.heirs[script]
	if len(heirs) == 0 || !testLike.MatchString(stemOf(script.Path)) || t.isSuite(script) {
		return
	}
	for _, start := range functionsOf(script, script.Tree().Class) {
		if start.name != "_initialize" && start.name != "_init" || t.game.Major() == 3 || !t.checks(script, start.Body) {
			continue
		}
		if !slices.ContainsFunc(heirs, func(heir *project.Script) bool {
			own := heir.Tree().Class.Member(start.name)
			return own == nil || strings.Contains(heir.Tree().Text(own), "super")
		}) {
			t.report(rules.UnrunFile, neverRuns, script, start.Func,
				"List it as a [[suite]] so that it runs too, or move what is shared to a base of its own.",
				"nothing runs the checks in %s(): this script is no suite, since %s extends it, and that replaces the function", start.name, heirs[0].Path)
		}
	}
}
