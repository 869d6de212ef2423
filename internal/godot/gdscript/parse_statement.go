package gdscript

// block reads the statements after a colon.
func (p *parser) block() *Block {
	var statements pile[Node]
	span := p.body(func() {
		if p.tok.text == ";" {
			p.advance()
			p.separatorEnd = p.end
		} else {
			statements.add(p.statement())
		}
	})
	return &Block{span, statements.into(p.lists.take(statements.count))}
}

func (p *parser) colonAndBlock() *Block {
	p.expect(":")
	return p.block()
}

func (p *parser) statement() Node {
	start := p.tok.start
	switch p.tok.text {
	case "if":
		return p.ifStatement()
	case "while":
		p.advance()
		loop := &While{Cond: p.expression(), Body: p.colonAndBlock()}
		loop.Span = p.since(start)
		return loop
	case "for":
		return p.forStatement()
	case "match":
		return p.matchStatement()
	}
	if p.tok.kind == annotationToken {
		return p.annotation()
	}
	simple := p.simpleStatement()
	p.endStatement()
	return simple
}

func (p *parser) simpleStatement() Node {
	switch t := p.tok; t.text {
	case "var", "const":
		p.advance()
		d := p.named(memberKinds[t.text], t.start)
		p.variable(d)
		return d
	case "pass", "break", "continue", "breakpoint":
		return &Keyword{p.advance().span(), t.text}
	case "return":
		r := &Return{Span: p.advance().span()}
		if !p.tok.first && !p.at(";") && !p.at("else") && !p.at("elif") && !p.endsLambda() {
			r.Value = p.expression()
		}
		r.End = p.end
		return r
	}
	return p.leadingExpression(assigning)
}

// leadingExpression is one that may start a line.
func (p *parser) leadingExpression(loosest precedence) Expr {
	p.tok.first = false
	return p.binding(loosest)
}

func (p *parser) ifStatement() *If {
	s := &If{Span: p.tok.span()}
	for {
		keyword := p.advance()
		branch := &Branch{}
		if keyword.text != "else" {
			branch.Cond = p.expression()
		}
		branch.Body = p.colonAndBlock()
		branch.Span, s.Branches, s.End = p.since(keyword.start), append(s.Branches, branch), p.end
		if branch.Cond == nil || p.tok.text != "elif" && p.tok.text != "else" || p.tok.first && p.tok.indent < p.indent {
			return s
		}
	}
}

func (p *parser) forStatement() *For {
	start := p.advance().start
	loop := &For{Var: p.named(LoopVariable, p.tok.start)}
	if p.accept(":") {
		loop.Var.Type = p.typeName()
		loop.Var.End = p.end
	}
	p.expect("in")
	loop.In = p.expression()
	loop.Body = p.colonAndBlock()
	loop.Span = p.since(start)
	return loop
}

func (p *parser) matchStatement() *Match {
	start := p.advance().start
	m := &Match{Subject: p.expression()}
	p.expect(":")
	p.body(func() {
		switch {
		case p.tok.kind == annotationToken:
			p.annotation() // only a warning can be named here
		case p.tok.text == "pass":
			p.advance()
			p.endStatement()
		default:
			m.Arms = append(m.Arms, p.arm())
		}
	})
	m.Span = p.since(start)
	return m
}

func (p *parser) arm() *Arm {
	start := p.tok.start
	arm := &Arm{Patterns: []Node{p.pattern()}}
	for p.accept(",") && !p.at(":") {
		arm.Patterns = append(arm.Patterns, p.pattern())
	}
	p.tok.first = p.tok.first && p.tok.text != "when" && p.tok.text != ":" // the engine allows a break after a bracket
	if p.accept("when") {
		arm.Guard = p.expression()
	}
	arm.Body = p.colonAndBlock()
	arm.Span = p.since(start)
	return arm
}

func (p *parser) pattern() Node {
	p.descend()
	defer func() { p.depth-- }()
	switch start := p.tok.start; p.tok.text {
	case "var":
		p.advance()
		return p.named(Binding, start)
	case "..":
		return &Keyword{p.advance().span(), ".."}
	case "[":
		array := &Array{}
		p.list("]", func() { array.Elements = append(array.Elements, p.pattern()) })
		array.Span = p.since(start)
		return array
	case "{":
		dict := &Dict{}
		p.list("}", func() {
			entry := Entry{Key: p.pattern()}
			if p.accept(":") {
				entry.Value = p.pattern()
			}
			dict.Entries = append(dict.Entries, entry)
		})
		dict.Span = p.since(start)
		return dict
	}
	return p.leadingExpression(casting)
}
