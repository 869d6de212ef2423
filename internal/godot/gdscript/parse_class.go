package gdscript

// members reads the body of a class. After an error it goes on at the next member, so that a broken
// script still shows what it extends and which functions it has.
func (p *parser) members(class *Class) {
	var pending []*Annotation
	oneLine := class.Outer != nil && !p.tok.first
	for !p.tooDeep && p.tok.kind != endToken && (!p.tok.first || !oneLine && p.tok.indent >= p.indent) {
		if p.tok.first && p.tok.indent > p.indent && p.end > 0 {
			p.note(p.tok.start, "unexpected indentation")
		}
		p.recovering(class, func() { pending = p.member(class, pending) })
	}
	class.Annotations = append(class.Annotations, pending...)
}

func (p *parser) recovering(class *Class, read func()) {
	from, outside, wasSound := p.position, p.layout, p.file.Err == nil
	defer func() {
		failure := recover()
		if failure == nil {
			return
		} else if failure != (bailout{}) {
			panic(failure)
		}
		if p.layout = outside; p.tooDeep {
			return
		}
		// An open bracket may have swallowed members as lambdas. Only the first error can, so this stays linear.
		if wasSound || p.tok.start == from.tok.start {
			p.position = from
			p.advance()
		}
		lacksBase := class.Extends == nil && len(class.Members) == 0
		for (!p.tok.first || p.tok.indent > p.indent) && (!lacksBase || p.tok.text != "extends") {
			p.advance()
		}
	}()
	read()
}

// member returns the annotations that still wait for their declaration.
func (p *parser) member(class *Class, pending []*Annotation) []*Annotation {
	switch word := p.tok.text; {
	case p.tok.kind == annotationToken || isModifier(word):
		annotation := p.annotation()
		if name := annotation.Name; name != "tool" && name != "icon" && name != "static_unload" {
			return append(pending, annotation)
		}
		class.Annotations = append(append(class.Annotations, pending...), annotation)
	case word == "extends" || word == "class_name":
		p.header(class)
		class.Annotations = append(class.Annotations, pending...)
	case word == "pass" || word == ";" || p.tok.kind == stringToken:
		p.advance()
		return pending
	default:
		p.declaration(class, pending)
	}
	return nil
}

// isModifier has the keywords of Godot 3 that are annotations in Godot 4.
func isModifier(word string) bool {
	switch word {
	case "tool", "export", "onready", "remote", "master", "puppet", "slave", "sync", "remotesync", "mastersync", "puppetsync":
		return true
	}
	return false
}

func (p *parser) annotation() *Annotation {
	t := p.advance()
	a := &Annotation{Name: t.text}
	if t.kind == annotationToken {
		a.Name = t.text[1:]
	}
	if p.at("(") {
		a.Args = p.expressions(")")
	}
	a.Span, p.separatorEnd = p.since(t.start), p.end
	return a
}

func (p *parser) header(class *Class) {
	if p.advance().text == "extends" {
		p.extends(class)
		return
	}
	class.Name = p.name().text
	if p.accept(",") { // Godot 3's icon
		icon := p.operand()
		class.Annotations = append(class.Annotations, &Annotation{icon.Range(), "icon", []Expr{icon}})
	}
}

func (p *parser) extends(class *Class) {
	var base Expr
	if p.tok.kind == stringToken {
		base = p.operand()
	} else {
		base = p.ident(p.name())
	}
	if base = p.dotted(base); class.Extends == nil {
		class.Extends = base
	}
}

// declaration enters a member as soon as it has a name, so that an error further on does not lose it.
func (p *parser) declaration(class *Class, annotations []*Annotation) {
	d := p.decls.put(Decl{Span: p.tok.span(), Annotations: annotations, Static: p.tok.text == "static"})
	if d.Static {
		p.advance()
	}
	if d.Kind = memberKinds[p.tok.text]; d.Kind == 0 {
		p.failAtToken("a declaration")
	}
	p.advance()
	if d.NameAt = p.tok.start; d.Kind != Enumeration || p.tok.text != "{" {
		d.Name = p.name().text
	}
	class.Members = append(class.Members, d)
	defer func() { d.End = p.end }()
	switch d.Kind {
	case Function, Signal:
		d.Value = p.function(p.tok.start, d.Kind == Signal)
	case InnerClass:
		p.innerClass(class, d)
	case Enumeration:
		d.Value = p.enum()
	default:
		p.variable(d)
		p.property(d)
	}
	if !p.tok.first && !p.at(";") && !p.separated() && d.Kind != Enumeration {
		p.fail("the end of the declaration")
	}
}

var memberKinds = map[string]DeclKind{"var": Variable, "const": Constant, "func": Function, "signal": Signal, "class": InnerClass, "enum": Enumeration}

func (p *parser) innerClass(outer *Class, d *Decl) {
	class := &Class{Span: p.since(p.end), Name: d.Name, Outer: outer}
	if p.accept("extends") {
		p.extends(class)
	}
	p.expect(":")
	outside := p.layout
	p.descend()
	d.Value, outer.Inner = class, append(outer.Inner, class)
	if p.tok.first {
		p.indent = max(p.tok.indent, outside.indent+1)
	}
	p.classIndent = p.indent
	p.members(class)
	p.layout, class.End = outside, p.end
}

func (p *parser) enum() *Enum {
	enum, start := &Enum{}, p.tok.start
	if p.tok.text != "{" {
		p.fail(`"{"`)
	}
	p.list("}", func() {
		// Godot 3 does without the commas.
		for more := true; more; more = p.tok.kind == nameToken {
			value := p.named(EnumValue, p.tok.start)
			if value.Local = false; p.accept("=") {
				value.Value = p.expression()
			}
			value.End, enum.Values = p.end, append(enum.Values, value)
		}
	})
	enum.Span = p.since(start)
	return enum
}

// named reads the name of a local declaration.
func (p *parser) named(kind DeclKind, start int32) *Decl {
	name := p.name()
	return p.decls.put(Decl{Span: p.since(start), Kind: kind, Name: name.text, NameAt: name.start, Local: true})
}

// variable reads the type and the value that may follow a name.
func (p *parser) variable(d *Decl) {
	if p.at(":") {
		// A member's colon may also open its accessors.
		if next := p.peek(); d.Local || !next.first && next.text != "get" && next.text != "set" {
			p.advance()
			// The engine lets the type after a colon be left out, and a parameter's value after its sign.
			if d.Inferred = p.at("="); p.tok.kind == nameToken && !p.lineEnded() {
				d.Type = p.typeName()
			}
		}
	}
	if p.accept("=") && (d.Kind != Parameter || !p.at(",") && !p.at(")")) {
		d.Value = p.expression()
	}
	d.End = p.end
}

func (p *parser) property(d *Decl) {
	switch {
	case p.accept("setget"):
		if d.Property = new(Property); !p.at(",") {
			d.Property.Setter = p.ident(p.name())
		}
		if p.accept(",") && !p.lineEnded() {
			d.Property.Getter = p.ident(p.name())
		}
	case p.accept(":"):
		d.Property = new(Property)
		p.body(func() { p.accessor(d.Property) })
	}
}

func (p *parser) accessor(property *Property) {
	into := &property.Getter
	if p.tok.text == "set" {
		into = &property.Setter
	} else if p.tok.text != "get" {
		p.failAtToken(`"get" or "set"`)
	}
	if start := p.advance().start; !p.accept("=") {
		*into = p.function(start, false)
		return
	}
	if *into = p.ident(p.name()); p.accept(",") {
		p.separatorEnd = p.end
	}
}

// function reads what follows the name, all of which some kind of function may lack.
func (p *parser) function(start int32, isSignal bool) *Func {
	f := p.signature(min(start, p.end))
	if !isSignal && p.accept(":") {
		f.Body = p.block()
	}
	f.End = p.end
	return f
}

func (p *parser) signature(start int32) *Func {
	f := &Func{Span: Span{Start: start}}
	if p.tok.text == "(" {
		p.list(")", func() { f.Params = append(f.Params, p.parameter()) })
	}
	if p.accept(".") {
		if !p.at("(") {
			p.fail(`"("`)
		}
		f.BaseArgs = p.expressions(")")
	}
	if p.accept("->") {
		f.Result = p.typeName()
	}
	return f
}

func (p *parser) parameter() *Decl {
	start := p.tok.start
	p.accept("var") // Godot 3 allows it
	variadic := p.accept("...")
	d := p.named(Parameter, start)
	d.Variadic = variadic
	p.variable(d)
	return d
}
