package export

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/shipped"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
)

var (
	//go:embed autoload.gd
	autoload []byte
	//go:embed autoload3.gd
	autoload3 []byte
)

// Stage is the folder from which a pack runs. It has none of the project's files, since the engine looks there for what a pack lacks.
type Stage struct {
	Dir, Pack string
	// Program is the name under which a template finds that pack.
	Program string
	Env     []string
}

// Stage sets a run up in dir, which holds the driver of a smoke run. loading may be nil.
func (g *Game) Stage(suite plan.Suite, loading *Loading, dir string, major int) (Stage, error) {
	folder := filepath.Join(dir, "gdgate_pack")
	stage := Stage{Dir: folder, Pack: filepath.Join(folder, "game.pck"), Program: filepath.Join(folder, "game")}
	if g.IsZip {
		stage.Pack = filepath.Join(folder, "game.zip")
	}
	if runtime.GOOS == "windows" {
		stage.Program += ".exe"
	}
	script, scriptPath := autoload, filepath.Join(dir, "gdgate_autoload.gd")
	if major == 3 {
		script = autoload3
	}
	err := errors.Join(lend(g.File, stage.Pack), files.Write(scriptPath, script),
		files.Write(filepath.Join(folder, "override.cfg"), []byte(g.overrides(suite, scriptPath, major))))
	for _, library := range g.libraries() {
		err = errors.Join(err, lend(g.plan.Project.Abs(library), filepath.Join(folder, filepath.FromSlash(library))))
	}
	if loading != nil {
		orders := filepath.Join(dir, "gdgate_orders.txt")
		stage.Env = []string{"GDGATE_PACK_ORDERS=" + orders}
		err = errors.Join(err, files.Write(orders, []byte(loading.orders())))
	}
	return stage, err
}

// lend leaves what an earlier start in the same folder has put there.
func lend(from, to string) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	if err := os.Symlink(from, to); err == nil || errors.Is(err, os.ErrExist) {
		return nil
	}
	if err := files.Copy(from, to); !errors.Is(err, os.ErrExist) { // Windows lets few users make a link
		return err
	}
	return nil
}

var nativeCode = regexp.MustCompile(`\.(?:so[.\d]*|dll|dylib|framework)$`)

// libraries lists the native code of the game's extensions, which an export puts beside the pack.
func (g *Game) libraries() (libraries []string) {
	game := g.plan.Project
	for _, file := range game.Files {
		if ending := project.Ext(file.Path); ending != ".gdextension" && ending != ".gdnlib" || !g.Has(file.Path) {
			continue
		}
		source, _ := game.Read(file.Path) // the engine says what is wrong with it
		settings, _ := project.ParseSettings(file.Path, source)
		for _, setting := range settings {
			for _, reference := range setting.Strings() {
				library := game.Resolve(file.Path, reference)
				if nativeCode.MatchString(library) && filepath.IsLocal(library) && len(game.Under(library)) > 0 {
					libraries = append(libraries, library)
				}
			}
		}
	}
	return libraries
}

const mainSceneKey = "application/run/main_scene"

// overrides is the file of settings with which a debug build takes after the release one, as far as settings go.
func (g *Game) overrides(suite plan.Suite, script string, major int) string {
	lines := []string{
		"_custom_features=" + strconv.Quote(strings.Join(g.runTags(), ",")),
		"autoload/GdgatePack=" + quote(filepath.ToSlash(script)),
		"application/run/disable_stdout=false", "application/run/disable_stderr=false",
	}
	if major == 3 {
		return strings.Join(lines, "\n") + "\n"
	}
	settings := g.plan.Project.Settings
	scene := ""
	if possible := g.build.Setting(settings, mainSceneKey); !suite.Smoke.Main {
		scene = quote(suite.EnginePath())
	} else if len(possible) == 1 && possible[0].Key != mainSceneKey {
		scene = possible[0].Value
	}
	for _, setting := range settings {
		key, _, isOverride := strings.Cut(setting.Key, ".")
		isReplaced := strings.HasPrefix(key, "application/run/disable_std") || key == mainSceneKey && scene != ""
		if isOverride && (isReplaced || g.build.Ignores(setting.Key)) {
			lines = append(lines, quote(setting.Key)+"=null")
		}
	}
	if scene != "" {
		lines = append(lines, fmt.Sprintf("%s=%s", mainSceneKey, scene))
	}
	return strings.Join(lines, "\n") + "\n"
}

func quote(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(text) + `"`
}

// runTags has those of the web or of a phone too, unless the game would then call for what only that platform has.
func (g *Game) runTags() []string {
	needsPlatform := g.traced.Names("JavaScriptBridge", "JavaScript", "JavaClassWrapper", "get_singleton") || len(g.libraries()) > 0
	if needsPlatform || slices.Contains(g.build.Platform, "pc") {
		return shipped.ReleaseTags
	}
	return slices.Concat(shipped.ReleaseTags, g.build.Platform)
}

// FitsTemplate reports whether the stock debug template can run the pack, and take gdgate's autoload.
func (g *Game) FitsTemplate() bool {
	refusesOverrides := slices.ContainsFunc(g.plan.Project.Settings, func(setting project.Setting) bool {
		return strings.HasPrefix(setting.Key, project.DisableOverrides) && setting.Value == "true"
	})
	return !g.IsZip && !g.Preset.OwnTemplate && !refusesOverrides
}

// Host names this system if the pack is known to be for another, and is otherwise "".
func (g *Game) Host() string {
	host := map[string]string{"linux": "Linux", "windows": "Windows", "darwin": "macOS"}[runtime.GOOS]
	isForHost := slices.Contains(g.build.Platform, strings.ToLower(host)) || host == "macOS" && slices.Contains(g.build.Platform, "OSX")
	if g.Preset.Platform == "" || isForHost {
		return ""
	}
	return host
}
