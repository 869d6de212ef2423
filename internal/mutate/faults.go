package mutate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/gdscript"
)

// The kinds of fault.
const (
	comparison = "comparison"
	boolean    = "boolean"
	arithmetic = "arithmetic"
	constant   = "constant"
	condition  = "condition"
	statement  = "statement"
)

// fault replaces the bytes from start to end of a script.
type fault struct {
	kind           string
	start, end     int
	with           string
	line, lastLine int
	// function is the one last declared above it.
	function string
	exempt   bool
}

var (
	swaps = map[string]struct{ kind, with string }{
		"==": {comparison, "!="}, "!=": {comparison, "=="}, "<": {comparison, "<="}, "<=": {comparison, "<"}, ">": {comparison, ">="}, ">=": {comparison, ">"},
		"and": {boolean, "or"}, "or": {boolean, "and"}, "&&": {boolean, "||"}, "||": {boolean, "&&"},
		"+": {arithmetic, "-"}, "-": {arithmetic, "+"}, "*": {arithmetic, "/"}, "/": {arithmetic, "*"}, "%": {arithmetic, "*"}, "**": {arithmetic, "*"},
		"+=": {arithmetic, "-="}, "-=": {arithmetic, "+="}, "*=": {arithmetic, "/="}, "/=": {arithmetic, "*="}, "%=": {arithmetic, "*="},
		"<<": {arithmetic, ">>"}, ">>": {arithmetic, "<<"}, "&": {arithmetic, "|"}, "|": {arithmetic, "&"}, "^": {arithmetic, "&"},
		"<<=": {arithmetic, ">>="}, ">>=": {arithmetic, "<<="}, "&=": {arithmetic, "|="}, "|=": {arithmetic, "&="}, "^=": {arithmetic, "&="},
		"true": {constant, "false"}, "false": {constant, "true"},
	}
	// asides are calls that only tell the developer something: hints for the editor, assertions and logs.
	asides    = strings.Fields("export assert print prints printt printraw printerr print_rich print_debug print_verbose push_warning")
	declarers = strings.Fields("var const func signal class class_name enum extends")
	exemption = regexp.MustCompile(`\bgdgate:\s*no-mutate\b`)
)

// finder reads one script.
type finder struct {
	source   string
	code     []gdscript.Token
	function string
	faults   []fault
}

// faultsOf lists every fault that can be planted in a script, in the order of the source.
func faultsOf(source string) []fault {
	tokens := gdscript.Tokenize(source)
	f := finder{source: source, code: gdscript.Code(tokens)}
	for i := 0; i < len(f.code); i++ {
		if f.code[i].Is("func") && f.at(i+1).Kind == gdscript.Name {
			f.function = f.at(i + 1).Text
		}
		if f.isAside(i) {
			i = f.until(i+2, func(gdscript.Token) bool { return false })
			continue
		}
		f.dropStatement(i)
		f.negateCondition(i)
		f.alterToken(i)
	}
	exempt := map[int]bool{}
	for _, token := range tokens {
		if token.Kind == gdscript.Comment && exemption.MatchString(token.Text) {
			exempt[token.Line] = true
		}
	}
	for i := range f.faults {
		f.faults[i].exempt = f.faults[i].touches(exempt)
	}
	return f.faults
}

func (f fault) touches(lines map[int]bool) bool {
	for line := f.line; line <= f.lastLine; line++ {
		if lines[line] {
			return true
		}
	}
	return false
}

func (f *finder) at(index int) gdscript.Token { return gdscript.At(f.code, index) }

func isOneOf(token gdscript.Token, texts ...string) bool { return slices.ContainsFunc(texts, token.Is) }

func (f *finder) isAside(i int) bool {
	return f.at(i+1).Is("(") && (f.code[i].Kind == gdscript.Annotation || isOneOf(f.code[i], asides...) && !isOneOf(f.at(i-1), ".", "func"))
}

// until finds the first token from start on, outside brackets, that stops, or that ends the line or the enclosing brackets.
func (f *finder) until(start int, stops func(gdscript.Token) bool) int {
	depth := 0
	for i := start; i < len(f.code); i++ {
		token := f.code[i]
		if depth == 0 && (token.Kind == gdscript.Newline || stops(token)) || depth+token.Nesting() < 0 {
			return i
		}
		depth += token.Nesting()
	}
	return len(f.code)
}

func (f *finder) text(first, last int) string {
	return f.source[f.code[first].Offset : f.code[last].Offset+len(f.code[last].Text)]
}

func (f *finder) replace(kind string, first, last int, with string) {
	start, text := f.code[first], f.text(first, last)
	f.faults = append(f.faults, fault{
		kind: kind, start: start.Offset, end: start.Offset + len(text), with: with,
		line: start.Line, lastLine: start.Line + strings.Count(text, "\n"), function: f.function,
	})
}

func (f *finder) alterToken(i int) {
	token := f.code[i]
	swap, swappable := swaps[token.Text]
	switch {
	case token.Kind == gdscript.Number:
		if other, ok := otherNumber(token.Text); ok {
			f.replace(constant, i, i, other)
		}
	case isOneOf(token, "not", "!") && i+1 < len(f.code), token.Is("-") && !f.at(i-1).EndsOperand() && i+1 < len(f.code):
		kind := boolean
		if token.Is("-") {
			kind = arithmetic
		}
		f.replace(kind, i, i+1, f.code[i+1].Text)
	case !swappable || !token.Is(token.Text):
	case swap.kind == arithmetic && (!f.at(i-1).EndsOperand() || f.joinsText(i)):
	default:
		f.replace(swap.kind, i, i, swap.with)
	}
}

// joinsText spots an operator on strings or arrays, whose swap could never compile or run.
func (f *finder) joinsText(i int) bool {
	return f.at(i-1).Kind == gdscript.String || f.at(i+1).Kind == gdscript.String && !f.at(i+2).Is(".") || isOneOf(f.at(i+1), "[", "str")
}

// otherNumber keeps the type, and gives one more, except that 1 becomes 0.
func otherNumber(text string) (string, bool) {
	text = strings.ReplaceAll(text, "_", "")
	base := 10
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		base = 0
	}
	if whole, err := strconv.ParseInt(text, base, 64); err == nil {
		if whole == 1 || whole+1 < 0 {
			return "0", true
		}
		return strconv.FormatInt(whole+1, 10), true
	}
	value, err := strconv.ParseFloat(text, 64)
	if value == 1 || value+1 == value {
		return "0.0", err == nil
	}
	other := strconv.FormatFloat(value+1, 'g', 15, 64)
	if !strings.ContainsAny(other, ".e") {
		other += ".0"
	}
	return other, err == nil
}

func (f *finder) negateCondition(i int) {
	if !isOneOf(f.code[i], "if", "elif", "while") {
		return
	}
	end := f.until(i+1, func(t gdscript.Token) bool { return isOneOf(t, ":", "else") })
	has := func(texts ...string) bool {
		return f.until(i+1, func(t gdscript.Token) bool { return isOneOf(t, texts...) }) < end
	}
	// Swapping or dropping the one operator already negates such a condition.
	if end == i+1 || has("==", "!=", "not", "!", "true", "false") && !has("and", "or", "&&", "||") {
		return
	}
	f.replace(condition, i+1, end-1, "not ("+f.text(i+1, end-1)+")")
}

// dropStatement replaces a call, an assignment or a jump with pass. Without a declaration or a
// returned value, the script would seldom compile.
func (f *finder) dropStatement(i int) {
	token := f.code[i]
	if token.Kind != gdscript.Name && token.Kind != gdscript.NodePath || !f.startsStatement(i) {
		return
	}
	end := f.until(i, func(t gdscript.Token) bool { return isOneOf(t, ";", ":") || isOneOf(t, declarers...) })
	if next := f.at(end); end == i || next.Kind != gdscript.Newline && next.Kind != 0 && !next.Is(";") {
		return
	}
	jumps := end == i+1 && isOneOf(token, "break", "continue", "return")
	accessor := isOneOf(token, "get", "set") && f.at(i+1).Is("=")
	if jumps || end > i+1 && !token.Is("return") && !accessor {
		f.replace(statement, i, end-1, "pass")
	}
}

// startsStatement is true at the start of a line, after a semicolon, and after the colon of a one-line block.
func (f *finder) startsStatement(i int) bool {
	if before := f.at(i - 1); !before.Is(":") {
		return before.Kind == gdscript.Newline || before.Is(";")
	}
	start := i
	for start > 0 && f.code[start-1].Kind != gdscript.Newline {
		start--
	}
	declares := f.until(start, func(t gdscript.Token) bool { return isOneOf(t, "var", "const") }) < i
	return !declares && f.until(start, func(t gdscript.Token) bool { return t.Offset == f.code[i].Offset }) == i
}
