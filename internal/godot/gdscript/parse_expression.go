package gdscript

import "strings"

func (p *parser) expression() Expr { return p.binding(assigning) }

// binding reads an expression whose operators bind at least as tightly as loosest.
func (p *parser) binding(loosest precedence) Expr {
	around := p.deepest
	p.deepest = 0
	p.descend()
	x := p.operand()
	for !p.lineEnded() {
		op := opOf(p.tok.text, p.tok.start)
		if operators[op.code].infix < loosest {
			break
		}
		// A chain takes no recursion here, but each link puts all before it a level down.
		p.reach(p.deepest + 1)
		x = p.extend(x, op)
	}
	p.depth, p.deepest = p.depth-1, max(around, p.deepest)
	return x
}

// extend reads the operator that follows x, and the rest of what it needs.
func (p *parser) extend(x Expr, op Op) Expr {
	start, tightness := x.Range().Start, operators[op.code].infix
	if p.tok.text == "(" {
		args := p.expressions(")")
		return p.calls.put(Call{p.since(start), x, args})
	}
	if p.tok.text == "[" {
		index := p.enclosed("]")
		return &Index{p.since(start), x, index}
	}
	p.advance()
	var y Expr
	switch op.String() {
	case ".":
		return p.selector(x)
	case "if":
		cond := p.binding(casting)
		p.expect("else")
		otherwise := p.binding(choosing)
		return &Ternary{p.since(start), x, cond, otherwise}
	case "as":
		y = p.typeName()
	case "is":
		if p.at("not") {
			op = opOf("is not", p.advance().start)
		}
		if p.at("Array") || p.at("Dictionary") {
			y = p.typeName()
		} else {
			y = p.binding(selecting) // Godot 3 takes any value that is a class
		}
	case "not":
		p.expect("in")
		op, y = opOf("not in", op.At), p.binding(tightness+1)
	default:
		if tightness == assigning {
			value := p.expression()
			return &Assign{p.since(start), op, x, value}
		}
		y = p.binding(tightness + 1)
	}
	return p.binaries.put(Binary{p.since(start), op, x, y})
}

// selector reads the name after a dot, where a keyword is a name too.
func (p *parser) selector(x Expr) Expr {
	if p.tok.kind != nameToken || p.lineEnded() {
		p.fail("a name")
	}
	name := p.advance().text
	return p.selectors.put(Selector{p.since(x.Range().Start), x, name})
}

// enclosed reads one expression in brackets. The present token is the opening one.
func (p *parser) enclosed(closing string) Expr {
	outside := p.bracketed
	p.bracketed = true
	p.advance()
	x := p.expression()
	p.expect(closing)
	p.bracketed = outside
	return x
}

// ident leaves the Meaning to the resolver.
func (p *parser) ident(t token) *Ident { return p.idents.put(Ident{Span: t.span()}) }

func (p *parser) operand() Expr {
	t := p.tok
	if p.lineEnded() && !t.afterBackslash {
		p.fail("a value")
	}
	if t.kind == nameToken && !isReserved(t.text) && (t.text != "await" || !p.startsValue(p.peek())) {
		return p.ident(p.advance())
	}
	if op := opOf(t.text, t.start); operators[op.code].prefix != never {
		p.advance()
		x := p.binding(operators[op.code].prefix)
		return &Unary{p.since(t.start), op, x}
	}
	switch t.kind {
	case numberToken:
		return &Number{p.advance().span()}
	case stringToken:
		return p.strings.put(String{p.advance().span(), unquote(t.text)})
	}
	switch t.text {
	case "(":
		x := p.enclosed(")")
		return &Paren{p.since(t.start), x}
	case "[":
		elements := p.expressions("]")
		return &Array{p.since(t.start), elements}
	case "{":
		return p.dict()
	case "$", "%":
		return p.nodePath()
	case "func":
		return p.lambda()
	case ".":
		p.advance()
		return p.selector(&Ident{Span: Span{t.start, t.start}})
	}
	p.fail("a value")
	return nil
}

// startsValue tells Godot 4's await from a name in Godot 3.
func (p *parser) startsValue(t token) bool {
	switch {
	case t.first && !p.bracketed || t.kind == endToken:
		return false
	case t.kind == signToken:
		return len(t.text) == 1 && strings.ContainsAny(t.text, "([{$%-+~!")
	}
	return !isReserved(t.text) || t.text == "func" || t.text == "not"
}

func (p *parser) dict() *Dict {
	var entries pile[Entry]
	start := p.tok.start
	p.list("}", func() {
		key := p.binding(casting)
		if !p.accept("=") {
			p.expect(":")
		} else if name, ok := key.(*Ident); ok {
			key = &String{name.Span, p.file.Text(name)}
		}
		entries.add(Entry{key, p.expression()})
	})
	return &Dict{p.since(start), entries.into(make([]Entry, entries.count))}
}

func (p *parser) nodePath() *NodePath {
	var path strings.Builder
	start := p.tok.start
	if p.advance().text == "%" {
		path.WriteString("%")
	}
	for {
		for p.at("/") || p.at("%") {
			path.WriteString(p.advance().text)
		}
		switch {
		case p.lineEnded() || p.tok.kind != stringToken && p.tok.kind != nameToken:
			if !strings.HasSuffix(path.String(), "/") {
				p.fail("the name of a node")
			}
		case p.tok.kind == stringToken:
			path.WriteString(unquote(p.advance().text))
		default:
			path.WriteString(p.advance().text)
		}
		if !p.at("/") {
			return &NodePath{p.since(start), path.String()}
		}
	}
}

// lambda makes line breaks count again for its body, which must lie deeper than the statement that holds it.
func (p *parser) lambda() *Func {
	if p.file.Err != nil && p.tok.first && p.tok.indent <= p.classIndent {
		p.fail("a value") // in a broken script, this is the next member after an open bracket
	}
	start := p.advance().start
	if p.tok.text != "(" {
		p.name() // it only shows in stack traces
	}
	f := p.signature(start)
	p.expect(":")
	outside := p.layout
	p.bracketed, p.inLambda = false, true
	f.Body = p.block()
	p.layout, f.End = outside, p.end
	return f
}

func (p *parser) typeName() Expr {
	start := p.tok.start
	name := p.dotted(p.ident(p.name()))
	if !p.at("[") {
		return name
	}
	generic := &Generic{X: name}
	p.descend()
	p.list("]", func() { generic.Args = append(generic.Args, p.typeName()) })
	p.depth--
	generic.Span = p.since(start)
	return generic
}

func (p *parser) dotted(x Expr) Expr {
	for level := p.depth + 1; p.accept("."); level++ {
		p.reach(level)
		x = p.selector(x)
	}
	return x
}
