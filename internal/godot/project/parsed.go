package project

import (
	"hash/maphash"
	"runtime"
	"sync"
	"weak"

	"gdgate/internal/godot/gdscript"
)

// trees maps the hash of a source to its tree, for as long as some Script holds that tree. A run loads
// the project again after an import and for each private copy, and so parses only what has changed.
var (
	trees    sync.Map
	treeSeed = maphash.MakeSeed()
)

func parseOnce(source string) *gdscript.File {
	key := maphash.String(treeSeed, source)
	if entry, ok := trees.Load(key); ok {
		if tree := entry.(weak.Pointer[gdscript.File]).Value(); tree != nil && tree.Source == source {
			return tree
		}
	}
	tree := gdscript.Parse(source)
	entry := weak.Make(tree)
	trees.Store(key, entry)
	runtime.AddCleanup(tree, func(key uint64) { trees.CompareAndDelete(key, entry) }, key)
	return tree
}
