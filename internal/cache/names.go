package cache

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// names is what the global classes, the uids and the environment variables stand for. Every process
// has all of them at hand, so no read shows which it used. It can have used those that a file which
// it read names; so each file's state has the meaning of its names, and a new class leaves other files as they were.
type names struct {
	meanings map[string]string
	pathOf   map[uint64]string
	// uidOf is by path in the project. Binary resources name uids that cannot be searched for, but the engine then opens that path.
	uidOf map[string][]uint64
	// understood is false if a list has a shape that is not known. It then counts as any other file.
	understood bool
	// common has the classes that the engine loads unasked.
	common string
}

// ownVariables differ from run to run, or are set anew for each process.
var ownVariables = strings.Fields(`_ PWD OLDPWD SHLVL GODOT GDGATE_ARTIFACTS`)

// Code with one of these words can come to any class, or any uid, without naming it.
var (
	anyClass = []string{"get_global_class_list", "global_script_class_cache", "source_code", "set_source_code"}
	anyUID   = []string{"ResourceUID", "uid_cache"}
)

func readNames(game string) *names {
	n := &names{meanings: map[string]string{}, uidOf: map[string][]uint64{}}
	for _, entry := range godot.Environ() {
		if name, _, _ := strings.Cut(entry, "="); !slices.Contains(ownVariables, name) {
			n.meanings[name] = entry
		}
	}
	if game == "" {
		return n
	}
	classList, _ := files.Read(filepath.Join(game, project.ClassList), files.SourceLimit)
	uidList, _ := files.Read(filepath.Join(game, project.UIDList), files.SourceLimit)
	classes, classesKnown := project.ReadClassList(string(classList))
	n.pathOf, n.understood = project.ReadUIDList(uidList)
	n.understood = n.understood && classesKnown && len(classList)+len(uidList) > 0
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		if n.meanings[name] += classes[name].Text; isFormat(classes, name) {
			n.common += classes[name].Text
		}
	}
	for _, id := range slices.Sorted(maps.Keys(n.pathOf)) {
		name := strings.TrimPrefix(n.pathOf[id], "res://")
		n.uidOf[name] = append(n.uidOf[name], id)
	}
	n.mean(anyClass, classes)
	n.mean(anyUID, n.pathOf)
	return n
}

func (n *names) mean(words []string, list any) {
	sum := tree.SumOf(fmt.Sprint(list))
	for _, word := range words {
		n.meanings[word] += string(sum[:])
	}
}

// isFormat reports whether a class is a loader or saver of resources, which the engine sets up as it starts.
func isFormat(classes map[string]project.ListedClass, name string) bool {
	for range len(classes) {
		class, listed := classes[name]
		if !listed {
			break
		}
		name = class.Base
	}
	return strings.HasPrefix(name, "ResourceFormat")
}

// standsFor reports whether a file of the project is a list whose entries count one by one.
func (n *names) standsFor(resource string) bool {
	return n.understood && (resource == project.ClassList || resource == project.UIDList)
}

// in sums up the meanings of the words in a text. It is "" if none has one.
func (n *names) in(text []byte) string {
	found := map[string]string{}
	for start, at := 0, 0; at <= len(text); at++ {
		if at < len(text) && inWord[text[at]] {
			continue
		}
		word := text[start:at]
		if meaning, has := n.meanings[string(word)]; has {
			found[string(word)] = meaning
		}
		if bytes.HasSuffix(text[:start], []byte("uid://")) {
			found["uid://"+string(word)] = n.meaningOfUID(string(word))
		}
		start = at + 1
	}
	if len(found) == 0 {
		return ""
	}
	sum := tree.SumOf(fmt.Sprint(found))
	return string(sum[:])
}

func (n *names) meaningOfUID(digits string) string {
	if digits == "" { // the rest is worked out at run time
		return n.meanings[anyUID[0]]
	}
	return n.pathOf[project.UIDNumber(digits)]
}

var inWord = func() (table [256]bool) {
	for b := range table {
		table[b] = b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	return table
}()
