package classes

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Declarers gives each class and built-in type that declares a member itself, with that member. The caller must not change it.
func (t *Table) Declarers(name string) map[string]*Member {
	known, isUnpacked := t.unpacked.Load(name)
	if !isUnpacked {
		known, _ = t.unpacked.LoadOrStore(name, t.unpack(name))
	}
	return known.(map[string]*Member)
}

func (t *Table) unpack(name string) (declarers map[string]*Member) {
	if packed := t.Packed[name]; packed != nil {
		_ = json.Unmarshal(packed, &declarers) // pack wrote it
	}
	return declarers
}

// pack ends the reading of a table: it moves the members of its classes into Packed.
func (t *Table) pack() {
	byName := map[string]map[string]*Member{}
	for _, class := range t.Classes {
		for name, member := range class.members {
			if byName[name] == nil {
				byName[name] = map[string]*Member{}
				maps.Copy(byName[name], t.unpack(name))
			}
			byName[name][class.Name] = member
		}
		class.Names = strings.Join(slices.Collect(maps.Keys(class.members)), " ")
		class.members = nil
	}
	for name, declarers := range byName {
		t.Packed[name], _ = json.Marshal(declarers) // a Member is plain data
	}
}
