package infer

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Member is a member of a class of the project or of the engine, or a lambda.
type Member struct {
	Name string
	// Class and Decl are set for one of the project. A lambda has a Class and a Func, but no Decl.
	Class project.Type
	Decl  *gdscript.Decl
	// Func is the function, or the signal's parameters.
	Func *gdscript.Func
	// Owner and Native are set for one of the engine.
	Owner  string
	Native *classes.Member
}

// Describe names a function for a message.
func (m *Member) Describe() string {
	switch {
	case m.Native != nil:
		return m.Owner + "." + m.Name + "()"
	case m.Decl == nil:
		return "a lambda in " + m.Class.Script.Path
	}
	return m.Name + "() in " + m.Class.Script.Path
}

// IsSignal reports whether the member is a signal.
func (m *Member) IsSignal() bool {
	return m.Decl != nil && m.Decl.Kind == gdscript.Signal || m.Native != nil && m.Native.Kind == classes.Signal
}

// IsMethod is true of a lambda too.
func (m *Member) IsMethod() bool {
	if m.Native != nil {
		return m.Native.Kind == classes.Method
	}
	return m.Func != nil && !m.IsSignal()
}

// Lookup is what a name may stand for on an object.
type Lookup struct {
	Members []*Member
	// Open means that it may stand for something else too. With neither, the object certainly has no such member.
	Open bool
}

// Missing reports whether the object certainly has no such member.
func (l Lookup) Missing() bool { return len(l.Members) == 0 && !l.Open }

// Access says how a member is used.
type Access bool

// Only a name that is not called can be served by _get, or be a dictionary's key.
const (
	Called Access = true
	Read   Access = false
)

type lookupKey struct {
	class          project.Type
	native, name   string
	exact, isClass bool
	access         Access
}

var (
	// everywhere is what every object or class has, although no class lists it.
	everywhere = []string{"free", "new", "script"}
	// outsiders are the engine's classes whose objects make up their members.
	outsiders = []string{"JavaScriptObject", "JavaObject", "JavaClass", "JNISingleton"}
)

// Lookup finds a member on each solid type of a value.
func (m *Model) Lookup(on Value, name string, access Access) Lookup {
	if len(on.Types) == 1 {
		return m.lookupOn(on.Types[0], name, access)
	}
	found := Lookup{Open: !on.Known()}
	for _, t := range on.Solid() {
		more := m.lookupOn(t, name, access)
		found.Open = found.Open || more.Open
		for _, member := range more.Members {
			if !slices.Contains(found.Members, member) {
				found.Members = append(found.Members, member)
			}
		}
	}
	return found
}

func (m *Model) lookupOn(t Type, name string, access Access) Lookup {
	if !m.follows() {
		return m.lookupDeclared(t, name)
	}
	key := lookupKey{t.Class, t.Name, name, t.Exact, t.IsClass, access}
	found, done := m.lookups[key]
	if !done {
		found = m.search(t, name, access)
		if len(found.Members) > MaxSources {
			found = Lookup{Members: found.Members[:MaxSources], Open: true}
		}
		m.lookups[key] = found
	}
	return found
}

// Inherited finds what the type's class declares or inherits, or returns nil. Its heirs do not count.
func (m *Model) Inherited(t Type, name string) *Member {
	for _, ancestor := range m.Ancestry(t.Class) {
		if decl := ancestor.Class.Member(name); decl != nil {
			return m.memberFor(ancestor.Script, decl)
		}
	}
	if native := m.Classes.Member(t.Name, name); native != nil {
		return m.nativeMember(t.Name, name, native)
	}
	return nil
}

func (m *Model) lookupDeclared(t Type, name string) Lookup {
	if member := m.Inherited(t, name); member != nil {
		return Lookup{Members: []*Member{member}}
	}
	return Lookup{}
}

func (m *Model) search(t Type, name string, access Access) Lookup {
	found := m.lookupDeclared(t, name)
	inherited := len(found.Members) > 0
	class := m.Classes.Classes[t.Name]
	switch {
	case t.IsNull():
		return Lookup{Open: true}
	case t.IsClass:
		// A script's class is an object too.
		isScripts := t.Class.Class != nil && class != nil && m.Classes.Lacks("GDScript", name)
		found.Open = !inherited && (!isScripts || slices.Contains(everywhere, name) || strings.Contains(m.unread, name))
		return found
	case class != nil && class.BuiltIn:
		found.Open = t.Name == "Dictionary" && access == Read
		return found
	}
	// A variable cannot be declared again, so only a method may be another than the one that is inherited.
	if inherited && !found.Members[0].IsMethod() {
		return found
	}
	for _, declarer := range m.otherDeclarers(t, name, inherited) {
		found.Members = append(found.Members, m.memberOf(declarer, name))
	}
	if inherited {
		return found
	}
	if !t.Exact {
		for _, heir := range m.Classes.HeirsWith(t.Name, name) {
			found.Members = append(found.Members, m.nativeMember(heir, name, m.Classes.Member(heir, name)))
		}
	}
	found.Open = class == nil || m.mayMakeUp(t, name, access)
	return found
}

// otherDeclarers lists the classes of the project that an object of the type may have, and that declare the name below the type itself.
func (m *Model) otherDeclarers(t Type, name string, inherited bool) (found []project.Type) {
	candidates := m.declarers[name]
	if t.Class.Class != nil && !t.Exact && len(m.heirs[t.Class]) < len(candidates) {
		candidates = m.heirs[t.Class]
	}
	if t.Exact && (inherited || !m.mayGetScript(func(project.Type) bool { return true })) {
		return nil
	}
	for _, class := range candidates {
		if class.Class.Declares(name) && !m.extends(t.Class, class) && m.mayBe(t, m.Instance(class)) {
			found = append(found, class)
		}
	}
	return found
}

// mayMakeUp reports whether an object may answer to a name that none of its possible classes declares.
func (m *Model) mayMakeUp(t Type, name string, access Access) bool {
	mayBeOf := func(class string) bool {
		return t.Name == class || !t.Exact && t.Class.Class == nil && m.Classes.Descends(class, t.Name)
	}
	if slices.Contains(everywhere, name) || strings.Contains(m.unread, name) || slices.ContainsFunc(outsiders, mayBeOf) {
		return true
	}
	// A script is a resource too, with its constants and static members.
	if (mayBeOf("GDScript") || t.Name == "Script") && len(m.declarers[name]) > 0 {
		return true
	}
	if access == Called {
		return false
	}
	serves := func(method string) bool {
		inTests := func(member *Member) bool { return member.Decl == nil || project.InTestAddon(member.Class.Script.Path) }
		return slices.ContainsFunc(m.lookupOn(t, method, Called).Members, func(member *Member) bool { return !inTests(member) })
	}
	return classes.MayBeUnlisted(name) || serves("_get") || serves("_set") || m.isUserSignal(name)
}

// isUserSignal reports whether some add_user_signal is given the name.
func (m *Model) isUserSignal(name string) bool {
	return slices.ContainsFunc(m.named["add_user_signal"], func(at site) bool {
		added := m.Game.ConstantText(at.script, at.Arg(0))
		return added == name
	})
}

// IsCalled reports whether some script uses a name that it does not declare itself.
func (m *Model) IsCalled(name string) bool { return m.said[name] }

// Lacks reports whether the type's class can be read whole, and neither declares nor inherits a member.
func (m *Model) Lacks(t Type, name string) bool {
	return m.Classes.Knows(t.Name) && m.Inherited(t, name) == nil && !slices.Contains(everywhere, name)
}

// AnyScriptHas reports whether some code of the project may declare a member.
func (m *Model) AnyScriptHas(name string) bool {
	return len(m.declarers[name]) > 0 || strings.Contains(m.unread, name)
}

// AnyHas reports whether some class or built-in type, of the project or of the engine, may have a member.
func (m *Model) AnyHas(name string) bool {
	return m.AnyScriptHas(name) || len(m.Classes.Declarers(name)) > 0 || len(m.Classes.Classes) == 0 || slices.Contains(everywhere, name)
}

// NamesOf lists the members of a value's classes, for a hint. For an unknown value, it lists all that the project declares.
func (m *Model) NamesOf(value Value) (names []string) {
	if !value.Known() {
		return slices.Collect(maps.Keys(m.declarers))
	}
	for _, t := range value.Solid() {
		for _, ancestor := range m.Ancestry(t.Class) {
			names = slices.AppendSeq(names, ancestor.Class.Names())
		}
		names = append(names, m.Classes.NamesIn(t.Name)...)
	}
	return names
}

// CoroutineNames has the name of each method that is a coroutine.
func (m *Model) CoroutineNames() map[string]bool {
	names := map[string]bool{}
	for class := range m.ancestries {
		for _, member := range class.Class.Members {
			if function, ok := member.Value.(*gdscript.Func); ok && m.IsCoroutine(function) {
				names[member.Name] = true
			}
		}
	}
	return names
}
