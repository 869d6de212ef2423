package importer

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

const (
	classList = "global_script_class_cache.cfg"
	uidList   = "uid_cache.bin"
	// The versions of Godot 4 whose lists are known to have the form that gdgate writes.
	firstKnownMinor, lastKnownMinor = 4, 6
)

// lists is the engine's list of global classes, and its list of uids.
type lists struct {
	classes map[string]project.ListedClass
	uids    map[uint64]string
}

// storedLists is the lists as the engine's cache has them.
type storedLists struct {
	classText, uidData []byte
	// own has the entries that gdgate can derive from the sources. foreign has the rest, such as assets and C# classes.
	own, foreign lists
	readable     bool
}

func newLists() lists {
	return lists{classes: map[string]project.ListedClass{}, uids: map[uint64]string{}}
}

func (l lists) equal(other lists) bool {
	return maps.Equal(l.classes, other.classes) && maps.Equal(l.uids, other.uids)
}

func (l lists) sum() string {
	return fmt.Sprintf("%x", tree.SumOf(project.WriteClassList(l.classes)+string(project.WriteUIDList(l.uids))))
}

// with joins two lists. It is not ok if they share a class or a uid.
func (l lists) with(other lists) (all lists, ok bool) {
	all = lists{classes: maps.Clone(l.classes), uids: maps.Clone(l.uids)}
	maps.Copy(all.classes, other.classes)
	maps.Copy(all.uids, other.uids)
	return all, len(all.classes) == len(l.classes)+len(other.classes) && len(all.uids) == len(l.uids)+len(other.uids)
}

// readLists takes a list that is missing for an empty one, as the engine does.
func (im Importer) readLists(game *project.Project) storedLists {
	stored := storedLists{own: newLists(), foreign: newLists()}
	stored.classText, _ = files.Read(filepath.Join(im.cacheDir(game), classList), files.SourceLimit)
	stored.uidData, _ = files.Read(filepath.Join(im.cacheDir(game), uidList), files.SourceLimit)
	classes, classesRead := project.ReadClassList(string(stored.classText))
	uids, uidsRead := project.ReadUIDList(stored.uidData)
	stored.readable = classesRead && uidsRead
	for name, class := range classes {
		if strings.Contains(class.Text, `"language": &"GDScript"`) {
			stored.own.classes[name] = class
		} else {
			stored.foreign.classes[name] = class
		}
	}
	for id, path := range uids {
		if statesItsUID(path) {
			stored.own.uids[id] = path
		} else {
			stored.foreign.uids[id] = path
		}
	}
	return stored
}

// knowsListFormat is true for an engine whose lists gdgate may write without having seen one.
func (im Importer) knowsListFormat() bool {
	return im.Engine.Major == 4 && im.Engine.Minor >= firstKnownMinor && im.Engine.Minor <= lastKnownMinor
}

// vouchFor returns the sum of the foreign entries if the import has listed all else just as gdgate would have, and otherwise "".
func (im Importer) vouchFor(game *project.Project, stored storedLists) string {
	derived, sure := deriveLists(game)
	formatShown := im.Engine.Major == 4 && len(derived.classes) > 0
	if !sure || !stored.readable || !derived.equal(stored.own) || !im.knowsListFormat() && !formatShown {
		return ""
	}
	return stored.foreign.sum()
}

// relist makes the lists what an import would make them, given their foreign entries. It is not done if that is in doubt.
func (im Importer) relist(game *project.Project, stored storedLists, foreign lists) (done bool, err error) {
	derived, sure := deriveLists(game)
	all, apart := derived.with(foreign)
	if !sure || !apart || mayNameUnmadeUID(game, all.uids) {
		return false, nil
	}
	// An open editor writes these files too, so one that says the right thing is left alone.
	classText := project.WriteClassList(all.classes)
	if !isClassList(stored.classText, all.classes, classText) {
		err = im.writeList(game, classList, []byte(classText))
	}
	uidData := project.WriteUIDList(all.uids)
	if !isUIDList(stored.uidData, all.uids, uidData) {
		err = cmp.Or(err, im.writeList(game, uidList, uidData))
	}
	if err != nil {
		return false, errUnwritable(game, err)
	}
	return true, nil
}

func hasNothingToList(game *project.Project, stored storedLists) bool {
	derived, sure := deriveLists(game)
	return sure && len(derived.classes)+len(derived.uids)+len(stored.classText)+len(stored.uidData) == 0
}

// isClassList allows for another order than that of spelt, and for no file where there is no class.
func isClassList(text []byte, classes map[string]project.ListedClass, spelt string) bool {
	read, _ := project.ReadClassList(string(text))
	return maps.Equal(read, classes) && (len(text) == 0 || len(text) == len(spelt))
}

// isUIDList also demands the right count, and no entry twice. The editor appends to the file and then
// writes its own count, and a game reads no more entries than that.
func isUIDList(data []byte, uids map[uint64]string, spelt []byte) bool {
	const countSize = 4
	read, _ := project.ReadUIDList(data)
	return maps.Equal(read, uids) && (len(data) == 0 || len(data) == len(spelt) && bytes.HasPrefix(data, spelt[:countSize]))
}

func (im Importer) writeList(game *project.Project, name string, content []byte) error {
	return errors.Join(im.makeCacheDir(game), files.Write(filepath.Join(im.cacheDir(game), name), content))
}

// makeCacheDir keeps the engine from looking into its own folder, also where that is not hidden.
func (im Importer) makeCacheDir(game *project.Project) error {
	fence := filepath.Join(im.cacheDir(game), ".gdignore")
	if _, err := os.Stat(fence); err == nil {
		return nil
	}
	return cmp.Or(os.MkdirAll(im.cacheDir(game), 0o755), os.WriteFile(fence, nil, 0o644))
}

// listedDigest identifies the lists and all that they are made from. It serves where gdgate cannot derive them.
func (im Importer) listedDigest(game *project.Project, stored storedLists) string {
	if im.Engine.Major == 3 {
		return ""
	}
	var facts strings.Builder
	for _, file := range game.Files {
		fact := game.UIDOf(file.Path)
		if script := game.Scripts[file.Path]; script != nil {
			fact += classFact(game, script)
		}
		if fact != "" {
			facts.WriteString(file.Path + "\x00" + fact + "\x00")
		}
	}
	return fmt.Sprintf("%x", tree.SumOf(facts.String()+string(stored.classText)+string(stored.uidData)))
}

// classFact has the whole chain of bases, since the class list records a base that may be far up it.
func classFact(game *project.Project, script *project.Script) string {
	if script.ClassName == "" {
		return ""
	}
	fact := script.Header + game.NativeBase(script)
	for _, ancestor := range game.Lineage(script) {
		fact += fmt.Sprint(" ", ancestor.ClassName, ancestor.Extends)
	}
	return fact
}
