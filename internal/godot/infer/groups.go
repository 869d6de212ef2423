package infer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
	"gdgate/internal/sys/tree"
)

// groups has what joins each group.
type groups struct {
	saved map[string][]scenetree.Place
	added map[string][]site
	// open means that some node may join any group unseen.
	open bool
}

func (m *Model) findGroups() *groups {
	found := &groups{saved: map[string][]scenetree.Place{}, added: map[string][]site{}}
	found.open = slices.ContainsFunc(m.Game.Files, func(file tree.File) bool { return project.Ext(file.Path) == ".scn" })
	for _, file := range m.Game.Files {
		for _, declared := range m.Trees.Declarations[file.Path] {
			for _, group := range declared.Attrs.Get("groups").Items {
				found.saved[group.Text] = append(append(found.saved[group.Text], declared.Place), m.laterForms(declared.Place)...)
			}
		}
	}
	for _, at := range m.named["add_to_group"] {
		if name, whole := m.Game.StringValue(at.script, at.Arg(0)); whole {
			found.added[name] = append(found.added[name], at)
		} else if !project.InAddons(at.script.Path) {
			found.open = true
		}
	}
	return found
}

// inGroup is any node that a call such as get_first_node_in_group("enemies") may find.
func (m *Model) inGroup(script *project.Script, call *gdscript.Call) Value {
	if m.groups == nil {
		m.groups = m.findGroups()
	}
	if len(call.Args) != 1 || !m.follows() || m.groups.open {
		return one(anyNode)
	}
	name, whole := m.Game.StringValue(script, call.Args[0])
	saved, added := m.groups.saved[name], m.groups.added[name]
	if !whole || len(saved)+len(added) == 0 || len(saved) > mostHosts || len(added) > MaxSources || strings.Contains(m.unread, name) {
		return one(anyNode)
	}
	value := pending
	if len(saved) > 0 {
		value = m.valueOfPlaces(saved, true)
	}
	for _, at := range added {
		joiner := m.self(at.script, at.At)
		if at.Receiver != nil {
			joiner = m.value(at.script, at.Receiver)
		}
		value = value.join(joiner)
	}
	value.Route = nil
	return m.refined(one(anyNode), value)
}
