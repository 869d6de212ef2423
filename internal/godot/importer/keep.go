package importer

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/mirror"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

// productsName has the sum of each file that a model's import last made, by which an edit of the user's is told from it.
const productsName = "import-products.json"

// harvest brings into the project what an import wrote in its private copy: new files, and of the others only those
// that are the import's own and that nobody has changed.
type harvest struct {
	// game is the project from before the copy was made.
	game         *project.Project
	private      *mirror.Mirror
	cache        string
	editorIsOpen bool
	// made is the record that productsName names, and saved maps each file that a model saves to that model.
	made  map[string]tree.Sum
	saved func() map[string]string

	// written has the stamp of each file that was put among the sources.
	written map[string]tree.Stamp
	// spared has the files that a changed model would have replaced.
	spared []string
	// left has the settings that the engine spells otherwise than the user's file does.
	left []string
}

func (im Importer) bringBack(game *project.Project, private *mirror.Mirror, changed func(asset string) bool) (*harvest, error) {
	h := &harvest{
		game: game, private: private, cache: game.CacheDir(im.Engine.Major), written: map[string]tree.Stamp{},
		made: map[string]tree.Sum{}, saved: sync.OnceValue(func() map[string]string { return savedByModels(game) }),
		editorIsOpen: im.isEditorOpen(game),
	}
	for name, sum := range state.Load[map[string]tree.Sum](im.State, productsName) {
		h.made[name] = sum
	}
	names, err := private.Written()
	for _, name := range names {
		err = errors.Join(err, h.take(name))
	}
	h.spared = slices.DeleteFunc(h.spared, func(name string) bool { return !changed(h.modelOf(name)) })
	im.State.Store(productsName, h.made)
	// Were the user's spelling put back, the engine would import those assets again each time.
	return h, errors.Join(err, private.Keep(h.left))
}

func savedByModels(game *project.Project) map[string]string {
	names := make([]string, len(game.Files))
	for i, file := range game.Files {
		names[i] = file.Path
	}
	return project.SavedByModels(game.Dir, names)
}

// modelOf is the model whose import makes a file, or "".
func (h *harvest) modelOf(name string) string {
	if origin, _ := project.Origin(h.private.Dir, name, h.game.Has); origin != "" && !isProduct(name) {
		return origin
	}
	return h.saved()[name]
}

func (h *harvest) take(name string) error {
	if strings.HasPrefix(name, h.cache+"/") {
		return h.takeCached(name)
	}
	theirs, err := os.ReadFile(h.private.Path(name))
	if err != nil || project.Ext(name) == ".import" && hasFailed(theirs) {
		return err
	}
	last, fromModel := h.made[name], h.modelOf(name) != ""
	if fromModel {
		h.made[name] = tree.SumOf(string(theirs))
	}
	if !h.game.Has(name) {
		return h.add(name)
	}
	ours, err := os.ReadFile(h.game.Abs(name))
	switch {
	case err != nil:
		return nil // the user has just removed it
	case project.Ext(name) == ".import":
		h.left = append(h.left, name)
		return h.replace(name, ours, withProductsOf(theirs, ours))
	case fromModel && tree.SumOf(string(ours)) != last && !bytes.Equal(ours, theirs):
		h.spared = append(h.spared, name)
	case project.Ext(name) == ".translation" && project.SameMessages(ours, theirs):
	case fromModel, isProduct(name) && !project.IsSidecar(name):
		return h.replace(name, ours, theirs)
	}
	return nil
}

// takeCached is for a copy that has no link to the engine's folder. An open editor keeps its own notes, and never sees half a file.
func (h *harvest) takeCached(name string) error {
	if h.editorIsOpen && strings.HasPrefix(name, h.cache+"/editor/") {
		return nil
	}
	to := h.game.Abs(name)
	beside := to + ".gdgate"
	if err := errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.RemoveAll(beside)); err != nil {
		return err
	}
	if err := files.Copy(h.private.Path(name), beside); err != nil {
		return err
	}
	return os.Rename(beside, to)
}

// add leaves alone a file that is there after all: one that the engine does not see, or that the user has just saved.
func (h *harvest) add(name string) error {
	described := strings.TrimSuffix(name, filepath.Ext(name))
	if _, err := os.Stat(h.game.Abs(described)); err != nil && project.IsSidecar(name) && h.game.Has(described) {
		return nil // its source has just been removed
	}
	err := os.MkdirAll(filepath.Dir(h.game.Abs(name)), 0o755)
	if err == nil {
		err = files.Copy(h.private.Path(name), h.game.Abs(name))
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	}
	h.written[name], _ = tree.StampOf(h.game.Abs(name))
	return err
}

// replace does nothing if the user has saved the file since the import began.
func (h *harvest) replace(name string, old, content []byte) error {
	path := h.game.Abs(name)
	listed, _ := tree.Find(h.game.Files, name)
	if now, _ := tree.StampOf(path); now != listed.Stamp || bytes.Equal(old, content) {
		return nil
	}
	err := files.Update(path, content)
	h.written[name], _ = tree.StampOf(path)
	return err
}

func isProduct(name string) bool {
	return slices.Contains([]string{".uid", ".import", ".translation", ".unwrap_cache"}, project.Ext(name))
}

var (
	failedMark = regexp.MustCompile(`(?m)^valid=false\r?$`)
	paramsHead = regexp.MustCompile(`(?m)^\[params\]`)
	// loadedBy matches the lines of an .import file by which a running game finds what was made of the asset.
	loadedBy = regexp.MustCompile(`(?m)^(?:path[\w.]*|type|importer)=[^\r\n]*`)
	uidLine  = regexp.MustCompile(`(?m)^uid=[^\r\n]*`)
)

func hasFailed(settings []byte) bool { return failedMark.Match(settings) }

// withProductsOf returns the user's .import file as it is, if a game can load the asset by it. Otherwise it takes the
// engine's note of its products, and keeps the user's uid and every setting.
func withProductsOf(engines, users []byte) []byte {
	lacks := slices.ContainsFunc(loadedBy.FindAll(engines, -1), func(line []byte) bool { return !bytes.Contains(users, line) })
	if !lacks && !hasFailed(users) {
		return users
	}
	if uid := uidLine.Find(users); uid != nil {
		engines = uidLine.ReplaceAllLiteral(engines, uid)
	}
	theirs, ours := paramsHead.FindIndex(engines), paramsHead.FindIndex(users)
	switch {
	case ours == nil:
		return engines
	case theirs == nil:
		return slices.Concat(engines, []byte("\n"), users[ours[0]:])
	}
	return slices.Concat(engines[:theirs[0]], users[ours[0]:])
}
