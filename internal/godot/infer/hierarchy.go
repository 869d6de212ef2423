package infer

import (
	"cmp"
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// hierarchy has the classes of the project, and how they extend each other.
type hierarchy struct {
	ancestries map[project.Type][]project.Type
	// heirs has the classes that extend a class, at any distance.
	heirs map[project.Type][]project.Type
	// declarers has the classes that declare a name themselves.
	declarers map[string][]project.Type
	// native has the engine's class at the end of each class's ancestry, or "" if that ends in something that cannot be read.
	native map[project.Type]string
}

func newHierarchy(game *project.Project) *hierarchy {
	h := &hierarchy{
		ancestries: map[project.Type][]project.Type{}, heirs: map[project.Type][]project.Type{},
		declarers: map[string][]project.Type{}, native: map[project.Type]string{},
	}
	for _, script := range game.AllScripts() {
		h.add(game, script.Class())
	}
	return h
}

func (h *hierarchy) add(game *project.Project, class project.Type) {
	line := game.Ancestry(class)
	h.ancestries[class] = line
	for _, ancestor := range line[1:] {
		h.heirs[ancestor] = append(h.heirs[ancestor], class)
	}
	switch base := line[len(line)-1].Class.Extends.(type) {
	case nil:
		h.native[class] = "RefCounted"
		if game.Major() == 3 {
			h.native[class] = "Reference"
		}
	case *gdscript.Ident:
		h.native[class] = base.Name
	}
	for name := range class.Class.Names() {
		h.declarers[name] = append(h.declarers[name], class)
	}
	for _, inner := range class.Class.Inner {
		h.add(game, project.Type{Script: class.Script, Class: inner})
	}
}

// Ancestry lists a class of the project and those of the project that it extends, nearest first.
func (h *hierarchy) Ancestry(class project.Type) []project.Type { return h.ancestries[class] }

// Declarers lists the classes of the project that declare a member themselves.
func (h *hierarchy) Declarers(name string) []project.Type { return h.declarers[name] }

func (h *hierarchy) extends(class, base project.Type) bool {
	return slices.Contains(h.ancestries[class], base)
}

// Instance is the type of an object of a class of the project, or of one that extends it.
func (h *hierarchy) Instance(class project.Type) Type {
	return Type{Name: cmp.Or(h.native[class], unreadBase), Class: class}
}

// unreadBase stands for the engine's class of a script whose base cannot be read. No table knows it.
const unreadBase = "?"

// inLine reports whether one of two engine classes is, or extends, the other. When in doubt, it does.
func (m *Model) inLine(a, b string) bool {
	return m.Classes.Descends(a, b) || m.Classes.Descends(b, a) || !m.Classes.Knows(a) || !m.Classes.Knows(b)
}

// mayBe reports whether an object of one type can be of another too.
func (m *Model) mayBe(t, other Type) bool {
	fitsEngine := m.inLine(t.Name, other.Name)
	if t.Exact && m.Classes.Knows(t.Name) && m.Classes.Knows(other.Name) {
		fitsEngine = m.Classes.Descends(t.Name, other.Name)
	}
	switch {
	case !fitsEngine:
		return false
	case other.Class.Class == nil || m.extends(t.Class, other.Class) || t.Name == unreadBase:
		return true
	case t.Exact:
		return m.mayGetScript(func(attached project.Type) bool { return m.extends(attached, other.Class) })
	}
	return t.Class.Class == nil || m.extends(other.Class, t.Class)
}

// isA reports whether every object of one type is of another too.
func (m *Model) isA(t, other Type) bool {
	if other.Class.Class != nil {
		return m.extends(t.Class, other.Class)
	}
	return t.Name == other.Name || m.Classes.Descends(t.Name, other.Name)
}

// attachments is the scripts that the project attaches to objects while it runs. anything means that one of them is not known.
type attachments struct {
	classes  []project.Type
	anything bool
}

// mayGetScript reports whether set_script may give some object a class that fits.
func (m *Model) mayGetScript(fits func(project.Type) bool) bool {
	if m.attached == nil {
		m.attached = &attachments{}
		m.findAttachments(m.attached)
	}
	return m.attached.anything || slices.ContainsFunc(m.attached.classes, fits)
}

// findAttachments passes over a script that an addon attaches and that is not known: test frameworks attach their doubles so.
func (m *Model) findAttachments(found *attachments) {
	for _, at := range slices.Concat(m.named["set_script"], m.named["script"]) {
		given := at.Assigned
		if at.Name == "set_script" {
			given = at.Arg(0)
		}
		if given == nil || at.Through == "[]" || gdscript.NameOf(given) == "null" {
			continue
		}
		if class := m.Game.ClassNamed(at.script, at.script.Tree().Origin(given)); class.Class != nil {
			found.classes = append(found.classes, class)
		} else if !project.InAddons(at.script.Path) {
			found.anything = true
		}
	}
}
