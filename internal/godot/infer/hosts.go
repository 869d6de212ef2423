package infer

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
)

// HostClasses lists the engine's classes of the nodes and resources that carry a class, or an heir of it.
// all is false if code attaches it, or if the class of one is not known.
func (m *Model) HostClasses(class project.Type) (hosts []string, all bool) {
	if m.mayGetScript(func(attached project.Type) bool { return m.extends(attached, class) }) {
		return nil, false
	}
	for _, host := range m.Trees.Hosts[class.Script] {
		hosts = append(hosts, host.Node().Class)
	}
	for file, resource := range m.Game.Resources {
		for _, section := range resource.Sections {
			if section.Tag == "node" || section.Props.Get("script").Kind == 0 {
				continue
			}
			held := m.ValueOfResource(scenetree.Layer{File: file, Section: section})
			if held.Known() && m.extends(held.Types[0].Class, class) {
				hosts = append(hosts, held.Types[0].Name)
			}
		}
	}
	return hosts, !slices.Contains(hosts, "")
}

// givesOutsiders is the names through which a script gets objects whose members no class declares.
var givesOutsiders = []string{
	"JavaScriptBridge", "JavaScript", "JavaScriptObject", "JavaClassWrapper", "ClassDB", "set_script", "source_code",
}

// LoadsPacks reports whether the game can bring in classes that the project lacks, as those of a mod.
func (m *Model) LoadsPacks() bool { return m.IsCalled("load_resource_pack") }

// MayBeOutsider reports whether a value of unknown type may be an object whose members no class declares.
// That is so if its script, or the one that declares its variable, gets hold of any.
func (m *Model) MayBeOutsider(script *project.Script, e gdscript.Expr) bool {
	if m.withOutsiders == nil {
		m.withOutsiders = map[*project.Script]bool{}
		for _, name := range givesOutsiders {
			for _, at := range m.named[name] {
				m.withOutsiders[at.script] = true
			}
		}
		for _, at := range m.named["get_singleton"] {
			name := m.Game.ConstantText(at.script, at.Arg(0))
			m.withOutsiders[at.script] = m.withOutsiders[at.script] || m.Game.Autoloads()[name] == ""
		}
	}
	_, declarer := m.DeclOf(script, e)
	return m.withOutsiders[script] || m.withOutsiders[declarer]
}
