package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

var (
	importRounds = flag.Int("import-rounds", 2, "how often the random edits are compared with a fresh checkout, at one import each")
	importSeed   = flag.Uint64("import-seed", 1, "the seed of those edits")
)

// countingSuite shows a number in its count of checks.
const countingSuite = "extends SceneTree\nfunc _initialize():\n\tprint(\"COUNT TEST: PASS - \", %s, \" checks\")\n\tquit()\n"

// listedGame has an asset and a plugin, so a fresh checkout of it gets the engine's own import.
var listedGame = map[string]string{
	"project.godot":          "config_version=5\n[editor_plugins]\nenabled=PackedStringArray(\"res://addons/tool/plugin.cfg\")\n",
	"addons/tool/plugin.cfg": "[plugin]\nname=\"Tool\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"plugin.gd\"\n",
	"addons/tool/plugin.gd":  "@tool\nextends EditorPlugin\n",
	"tone.svg":               `<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>`,
	"tests/test_picture.gd":  fmt.Sprintf(countingSuite, `load("res://tone.svg").get_width()`),
	"tests/test_classes.gd":  fmt.Sprintf(countingSuite, "1 + ProjectSettings.get_global_class_list().size()"),
	"tests/test_ok.gd":       passingSuite,
	"tests/test_ok.gd.uid":   "uid://ok\n",
}

// classEditor makes random changes to scripts, shaders, scenes and settings. No two files get the same class or uid.
type classEditor struct {
	*rand.Rand
	t      *testing.T
	dir    string
	files  map[string]string
	serial int
	// made has the files that edits have made, oldest first.
	made []string
}

func (e *classEditor) pick(choices ...string) string { return choices[e.IntN(len(choices))] }

// set takes "" for a file that is not there.
func (e *classEditor) set(name, text string) {
	if text == "" {
		delete(e.files, name)
		_ = os.Remove(filepath.Join(e.dir, name))
		return
	}
	e.files[name] = text
	env.Write(e.t, filepath.Join(e.dir, name), text)
}

func (e *classEditor) newName(ext string) string {
	return fmt.Sprintf("%sfile_%d%s", e.pick("", "parts/", "parts/é b/", "addons/tool/"), e.serial, ext)
}

func (e *classEditor) newUID() string {
	return "uid://b" + strings.ReplaceAll(fmt.Sprint(e.serial), "9", "x")
}

// source builds only on older files, so there is no cycle.
func (e *classEditor) source(name string, older []string) string {
	switch project.Ext(name) {
	case ".gdshader":
		return "shader_type canvas_item;\n"
	case ".tscn":
		uid := e.pick(e.newUID(), e.newUID(), "uid://by_hand_"+fmt.Sprint(e.serial))
		return fmt.Sprintf("[gd_scene format=3 uid=%q]\n[node name=\"Room\" type=\"Node\"]\n", uid)
	case ".tres":
		return fmt.Sprintf("[gd_resource type=\"Resource\" format=3 uid=%q]\n[resource]\n", e.newUID())
	}
	bases := []string{"", "extends Node\n", "extends Resource\n"}
	for _, other := range older {
		if _, rest, named := strings.Cut(e.files[other], "class_name "); named {
			path := e.pick("res://"+other, filepath.Base(other))
			bases = append(bases, "extends "+strings.Fields(rest)[0]+"\n", fmt.Sprintf("extends %q\n", path))
		}
	}
	annotations := e.pick("", "", "@tool\n", "@abstract\n", "@icon(\"res://tone.svg\")\n", "@tool\n@icon(\"art/../mark.svg\")\n")
	class, base := e.pick(fmt.Sprintf("class_name Class%d\n", e.serial), fmt.Sprintf("class_name class_%d\n", e.serial), ""), e.pick(bases...)
	return annotations + e.pick(class+base, base+class) + fmt.Sprintf("var value_%d := 1\n", e.serial)
}

func (e *classEditor) change() (told string) {
	e.serial++
	if len(e.made) < 3 || e.IntN(5) < 2 {
		name := e.newName(e.pick(".gd", ".gd", ".gd", ".gd", ".tscn", ".tres", ".gdshader"))
		e.set(name, e.source(name, e.made))
		if ext := project.Ext(name); ext == ".gd" || ext == ".gdshader" {
			e.set(name+".uid", e.pick(e.newUID()+"\n", e.newUID()+"\n", ""))
		}
		e.made = append(e.made, name)
		return "add " + name
	}
	at := e.IntN(len(e.made))
	name := e.made[at]
	switch e.IntN(6) {
	case 0:
		e.set(name, "")
		e.set(name+".uid", e.pick(e.files[name+".uid"], ""))
		e.made = slices.Delete(e.made, at, at+1)
		return "delete " + name
	case 1, 2:
		e.made[at] = e.newName(project.Ext(name))
		for _, suffix := range []string{"", ".uid"}[:1+e.IntN(2)] {
			e.set(e.made[at]+suffix, e.files[name+suffix])
			e.set(name+suffix, "")
		}
		return "move " + name + " to " + e.made[at]
	case 3:
		setting := e.pick("[application]\nconfig/name=\"Game %d\"\n",
			"[display]\nwindow/size/viewport_width=6%d\n", "[layer_names]\n2d_physics/layer_1=\"L%d\"\n")
		e.set("project.godot", listedGame["project.godot"]+fmt.Sprintf(setting, e.serial))
		return "change a setting"
	}
	e.set(name, e.source(name, e.made[:at]))
	return "rewrite " + name
}

// listsIn leaves out the uids that an import has made up, which are those of no .uid file or header among the sources.
func (e *classEditor) listsIn(dir string) (map[string]project.ListedClass, map[uint64]string) {
	text, _ := os.ReadFile(filepath.Join(dir, project.ClassList))
	data, _ := os.ReadFile(filepath.Join(dir, project.UIDList))
	classes, _ := project.ReadClassList(string(text))
	uids, _ := project.ReadUIDList(data)
	maps.DeleteFunc(uids, func(_ uint64, path string) bool {
		name := strings.TrimPrefix(path, "res://")
		_, err := os.Stat(filepath.Join(dir, name+".uid"))
		return err == nil && e.files[name] != "" && e.files[name+".uid"] == ""
	})
	return classes, uids
}

func TestRandomEditsNeedNoImportAndEndAsAFreshCheckoutDoes(t *testing.T) {
	t.Parallel()
	e := &classEditor{Rand: rand.New(rand.NewPCG(*importSeed, 0)), t: t, dir: t.TempDir(), files: map[string]string{}}
	for name, text := range listedGame {
		e.set(name, text)
	}
	variables := append(env.Environ(t.TempDir()), "GODOT="+replayingGodot(t))
	run := runnerIn(t, e.dir, variables)
	run("check").wants(t, 0, "nothing is imported yet")
	settings, _ := os.ReadFile(filepath.Join(e.dir, "tone.svg.import"))
	e.files["tone.svg.import"] = string(settings)
	if err := os.Remove(filepath.Join(e.dir, ".gdgate", "logs", "_import.log")); err != nil {
		t.Fatal(err)
	}
	for round := range *importRounds {
		// After a few edits the suites still run. After many, some base is missing, and the findings are compared.
		for range []int{12, 80}[round%2] {
			t.Log(e.change())
		}
		checkout := t.TempDir()
		for name, text := range e.files {
			env.Write(t, filepath.Join(checkout, name), text)
		}
		edited, _ := judge(t, run)
		fresh, _ := judge(t, runnerIn(t, checkout, variables))
		classes, uids := e.listsIn(e.dir)
		freshClasses, freshUIDs := e.listsIn(checkout)
		t.Logf("exit code %d, with %d classes and %d uids", fresh.Code, len(freshClasses), len(freshUIDs))
		if !reflect.DeepEqual(edited, fresh) || !maps.Equal(classes, freshClasses) || !maps.Equal(uids, freshUIDs) {
			t.Fatalf("edited: %+v\n%v\n%v\nfresh: %+v\n%v\n%v", edited, classes, uids, fresh, freshClasses, freshUIDs)
		}
		if _, err := os.Stat(filepath.Join(e.dir, ".gdgate", "logs", "_import.log")); err == nil {
			t.Fatal("the edits cost an import")
		}
	}
}
