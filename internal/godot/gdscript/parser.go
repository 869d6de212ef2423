package gdscript

import (
	"fmt"
	"strings"
)

// parser is a recursive descent. A syntax error panics with a bailout, which the nearest class recovers.
type parser struct {
	position
	layout
	slabs
	file *File
	// deepest is the lowest level of the tree that the present expression reaches.
	deepest int
	tooDeep bool
	// separatorEnd is the end of the last semicolon or annotation.
	separatorEnd int32
}

// position is a place in the source, to which the parser can return.
type position struct {
	scanner scanner
	tok     token
	// end is that of the token before tok.
	end int32
}

// layout is what surrounds the present token.
type layout struct {
	// indent is that of the innermost block, and classIndent that of the innermost class's members.
	indent, classIndent int32
	depth               int
	bracketed, inLambda bool
}

type bailout struct{}

func parse(f *File) {
	p := &parser{file: f, position: position{scanner: newScanner(f.Source)}}
	p.advance()
	p.members(f.Class)
	f.Comments = p.scanner.comments
}

func (p *parser) advance() token {
	passed := p.tok
	p.end = passed.span().End
	p.scanner.scan(&p.tok)
	// Godot 3 would refuse the indentation, so this is Godot 4 reading on over blank lines.
	if p.tok.afterBackslash && p.tok.indent > p.indent && passed.text != ":" && p.end > 0 {
		p.tok.first = false
	}
	return passed
}

func (p *parser) peek() token {
	ahead := p.scanner
	return ahead.next()
}

// lineEnded reports whether a line break that counts lies before the present token.
func (p *parser) lineEnded() bool { return p.tok.first && !p.bracketed }

// at reports whether the line goes on with the text.
func (p *parser) at(text string) bool { return p.tok.text == text && !p.lineEnded() }

func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.fail(`"` + text + `"`)
	}
}

func (p *parser) name() token {
	if p.tok.kind != nameToken || isReserved(p.tok.text) || p.lineEnded() {
		p.fail("a name")
	}
	return p.advance()
}

func (p *parser) since(start int32) Span { return Span{start, max(start, p.end)} }

// note keeps only the first error.
func (p *parser) note(at int32, message string) {
	if p.file.Err == nil {
		p.file.Err = &Error{Line: p.file.Line(at), Message: message}
	}
}

func (p *parser) fail(expected string) {
	switch {
	case p.file.Err != nil:
	case p.tok.kind == openString:
		p.note(p.tok.start, "a string is never closed")
	case p.tok.kind == endToken || p.lineEnded():
		p.note(p.end, "expected "+expected+" before the end of the line")
	default:
		p.failAtToken(expected)
	}
	panic(bailout{})
}

// failAtToken is for the start of a statement, where a line break before the token is no fault.
func (p *parser) failAtToken(expected string) {
	found, _, _ := strings.Cut(p.tok.text, "\n")
	p.note(p.tok.start, fmt.Sprintf("expected %s, found %.40q", expected, found))
	panic(bailout{})
}

// descend goes a level down the tree. The caller comes back up with p.depth--, or by restoring the layout.
func (p *parser) descend() {
	p.depth++
	p.reach(p.depth)
}

func (p *parser) reach(level int) {
	if p.deepest = max(p.deepest, level); level > MaxDepth {
		p.tooDeep = true
		p.note(p.tok.start, fmt.Sprintf("blocks, brackets and chained operators go over %d levels deep; split this up", MaxDepth))
		panic(bailout{})
	}
}

// list reads items up to the closing bracket. The present token is the opening one.
func (p *parser) list(closing string, item func()) {
	outside := p.bracketed
	p.bracketed = true
	p.advance()
	for !p.at(closing) {
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(closing)
	p.bracketed = outside
}

func (p *parser) expressions(closing string) []Expr {
	var all pile[Expr]
	p.list(closing, func() { all.add(p.expression()) })
	return all.into(p.lists.take(all.count))
}

// endsLambda reports whether the present token belongs to the brackets around a lambda.
func (p *parser) endsLambda() bool {
	return p.inLambda && (p.tok.text == ")" || p.tok.text == "]" || p.tok.text == "}" || p.tok.text == ",")
}

// body reads what follows a colon: items on the same line, or on indented lines. It returns their span.
func (p *parser) body(item func()) Span {
	outside, start := p.layout, p.tok.start
	p.descend()
	switch {
	case !p.tok.first:
		for !p.tok.first && !p.endsLambda() {
			if item(); !p.tok.first && !p.separated() {
				break
			}
		}
	case p.tok.indent > outside.indent:
		p.indent = p.tok.indent
		for !p.endsLambda() && (p.tok.first && p.tok.indent >= p.indent || !p.tok.first && p.separated()) {
			if p.tok.first && p.tok.indent > p.indent {
				p.failAtToken("no further indentation")
			}
			item()
		}
	}
	p.layout = outside
	return Span{min(start, p.end), p.end}
}

// separated reports whether another statement may start on this line. Anything else ends a lambda, or is an error.
func (p *parser) separated() bool {
	return p.end == p.separatorEnd
}

// endStatement takes the semicolons, if there are any.
func (p *parser) endStatement() {
	if !p.tok.first && p.tok.text != ";" && !p.inLambda {
		p.fail("the end of the statement")
	}
	for p.tok.text == ";" && (!p.tok.first || p.tok.indent == p.indent) {
		p.advance()
		p.separatorEnd = p.end
	}
}
