package shipped

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// tracer plays through what a game loads and runs. It does all that is sure first.
type tracer struct {
	*Game
	scope Scope
	// sure and doubtful are the steps that wait for their turn. doubting is set once there is no sure one left.
	sure, doubtful []func()
	doubting       bool
	// waiting has the steps that follow once running code has a name.
	waiting map[string][]func()
	// asked has the files about which the game asks, and asking the scripts that ask about one which is not known.
	asked, asking map[string]bool
	// usedNames has every name that any script uses, and assetUIDs the files that the engine knows by uid.
	usedNames func() map[string]bool
	assetUIDs func() map[uint64]string
}

func newTracer(g *Game, scope Scope) *tracer {
	for _, test := range []*func(string) bool{&scope.Lacks, &scope.LacksSetting, &scope.IsTest} {
		if *test == nil {
			*test = func(string) bool { return false }
		}
	}
	game := g.Project
	return &tracer{
		Game: g, scope: scope, waiting: map[string][]func(){}, asked: map[string]bool{}, asking: map[string]bool{},
		usedNames: sync.OnceValue(func() map[string]bool { return namesUsedIn(game) }),
		assetUIDs: sync.OnceValue(func() map[uint64]string {
			list, _ := game.Read(game.CacheDir(4) + "/uid_cache.bin") // without it, only the engine can tell
			paths, _ := project.ReadUIDList([]byte(list))
			return paths
		}),
	}
}

func (t *tracer) trace() {
	t.readSettings()
	for _, file := range t.scope.Maybe {
		t.doubtful = append(t.doubtful, func() { t.use(file, Need{Doubtful: true}, true) })
	}
	for len(t.sure)+len(t.doubtful) > 0 {
		if len(t.sure) == 0 {
			t.sure, t.doubtful, t.doubting = t.doubtful, nil, true
		}
		step := t.sure[0]
		t.sure = t.sure[1:]
		step()
	}
	for i, need := range t.Needs {
		mayBeAsked := t.asking[need.From] && (need.Way == Named || need.Pattern != "")
		t.Needs[i].Asked = mayBeAsked || slices.ContainsFunc(need.Files, func(file string) bool { return t.asked[file] })
	}
}

func (t *tracer) then(step func()) { t.sure = append(t.sure, step) }

// onceNamed takes a step as soon as running code has the name.
func (t *tracer) onceNamed(name string, step func()) {
	if t.named[name] {
		t.then(step)
	} else {
		t.waiting[name] = append(t.waiting[name], step)
	}
}

// onceUsed is onceNamed for a name that some script uses. Any other is the engine's, or is put together at run time.
func (t *tracer) onceUsed(name string, step func()) {
	if t.usedNames()[name] {
		t.onceNamed(name, step)
	} else {
		step()
	}
}

func (t *tracer) name(name string) {
	t.named[name] = true
	t.sure = append(t.sure, t.waiting[name]...)
	delete(t.waiting, name)
}

// loadedSettings are those whose files the engine loads by itself, in Godot 4 or 3.
var loadedSettings = strings.Fields(`application/run/main_scene gui/theme/custom gui/theme/custom_font display/mouse_cursor/custom_image
	internationalization/locale/translations locale/translations audio/buses/default_bus_layout audio/default_bus_layout
	rendering/environment/defaults/default_environment rendering/environment/default_environment`)

func (t *tracer) readSettings() {
	var keys []string
	for _, setting := range t.Project.Settings {
		key, _, _ := strings.Cut(setting.Key, ".")
		if slices.Contains(keys, key) || t.scope.LacksSetting(setting.Key) {
			continue
		}
		keys = append(keys, key)
		if _, isAutoload := setting.Autoload(); isAutoload || slices.Contains(loadedSettings, key) {
			t.readSetting(key, Compiled)
		} else {
			t.onceNamed(key, func() { t.readSetting(key, Named) })
		}
	}
}

func (t *tracer) readSetting(key string, way Way) {
	for _, setting := range t.build.Setting(t.Project.Settings, key) {
		for _, text := range setting.Strings() {
			need := Need{From: project.File, Line: setting.Line, Way: way, By: setting.Key}
			text = strings.TrimPrefix(text, "*")
			// The type-check knows only the settings that apply in the editor.
			isGone := way == Compiled && setting.Key != key && isPath(text) && !t.exists(t.resolve(text))
			if isGone {
				need.Files = []string{strings.TrimPrefix(text, "res://")}
				t.Needs = append(t.Needs, need)
			} else if isPath(text) {
				t.needPath(need, text, true)
			}
		}
	}
}

func isPath(text string) bool {
	return strings.HasPrefix(text, "res://") || strings.HasPrefix(text, "uid://")
}

// need notes a place, and goes on to the files that are there. With runs, their code may run too.
func (t *tracer) need(need Need, runs bool) {
	// Much of an addon is for the editor, and which part cannot always be told.
	if !t.doubting && need.Way != Compiled && project.InAddons(need.From) {
		t.doubtful = append(t.doubtful, func() { t.need(need, runs) })
		return
	}
	need.Doubtful = need.Doubtful || t.doubting
	t.Needs = append(t.Needs, need)
	for _, file := range need.Files {
		isIncidental := need.Pattern != "" && (project.InAddons(file) || t.scope.IsTest(file))
		isVague := need.Way == Named || need.Pattern != ""
		if !isIncidental && (!isVague || !t.isEditorScript(file)) {
			t.use(file, need, runs)
		}
	}
}

func (t *tracer) isEditorScript(file string) bool {
	script := t.Project.Scripts[file]
	return script != nil && strings.HasPrefix(t.Project.NativeBase(script), "Editor")
}

func (t *tracer) use(file string, need Need, runs bool) {
	if t.scope.Lacks(file) {
		return
	}
	if _, known := t.loadedFor[file]; !known {
		need.Doubtful = t.doubting
		t.loadedFor[file] = need
		if project.IsCode(file) && !t.doubting {
			t.Loaded = append(t.Loaded, file)
		}
		t.then(func() { t.load(file) })
	}
	if _, known := t.running[file]; runs && !known && !t.scope.IsTest(file) {
		t.running[file] = !t.doubting
		t.then(func() { t.run(file) })
	}
}

func (t *tracer) scriptsIn(file string) []*project.Script {
	if resource := t.Project.Resources[file]; resource != nil {
		return resource.Scripts
	}
	if script := t.Project.Scripts[file]; script != nil {
		return []*project.Script{script}
	}
	return nil
}

// load needs what the engine loads with a file.
func (t *tracer) load(file string) {
	for _, script := range t.scriptsIn(file) {
		t.compile(script)
	}
	for _, need := range t.externalResources(file) {
		t.need(need, false)
	}
}

func (t *tracer) externalResources(file string) (needs []Need) {
	resource := t.Project.Resources[file]
	if resource == nil {
		return nil
	}
	for section := range resource.Tagged("ext_resource") {
		target := t.Project.Resolve(file, section.Attrs.Get("uid").Text)
		if !t.Project.Has(target) {
			target = t.Project.Resolve(file, section.Attrs.Get("path").Text)
		}
		if t.Project.Has(target) {
			needs = append(needs, Need{From: file, Line: section.Line, Way: Compiled, Files: []string{target}})
		}
	}
	return needs
}

// run needs what a file's code and values name.
func (t *tracer) run(file string) {
	for _, script := range t.scriptsIn(file) {
		t.runClass(script, script.Tree().Class)
	}
	for _, need := range t.externalResources(file) {
		t.use(need.Files[0], need, true)
	}
	if resource := t.Project.Resources[file]; resource != nil {
		for _, section := range resource.Sections[min(1, len(resource.Sections)):] {
			t.readValues(file, section)
		}
	} else if slices.Contains(dataFormats, project.Ext(file)) {
		t.readData(file)
	}
}

func (t *tracer) readValues(file string, section *scene.Section) {
	if section.Tag == "ext_resource" {
		return
	}
	for _, field := range slices.Concat(section.Attrs, section.Props) {
		isEditors := strings.HasPrefix(field.Key, "metadata/_") || field.Key == "editor_description"
		field.Each(func(value scene.Value) {
			switch {
			case value.Kind != scene.String || isEditors:
			case isPath(value.Text):
				t.onceUsed(field.Key, func() { t.needPath(Need{From: file, Line: int(value.Line), Way: Named}, value.Text, true) })
			default:
				t.name(value.Text) // a connection or an animation names a function so
			}
		})
	}
}

var (
	dataFormats = strings.Fields(".json .cfg .ini .csv .tsv .txt .xml .yaml .yml .toml")
	pathInData  = regexp.MustCompile(`(?:res|uid)://[^"'\r\n\t,;)\]<]+`)
)

// readData doubts a path in a table, which may be a note that a tool has left.
func (t *tracer) readData(file string) {
	text, _ := t.Project.Read(file) // what cannot be read names nothing
	for number, line := range strings.Split(text, "\n") {
		for _, found := range pathInData.FindAllString(line, -1) {
			if found = strings.TrimSpace(found); path.Ext(found) != "" || strings.HasPrefix(found, "uid://") {
				t.needPath(Need{From: file, Line: number + 1, Way: Named, Doubtful: true}, found, true)
			}
		}
	}
}
