package gdscript

import (
	"strconv"
	"strings"
)

// Constants may refer to each other in a circle, or double at each step. Past these limits a value is unknown.
const (
	maxSteps      = 2000
	maxJoinedText = 64 << 10
)

// Value works out an expression from literals and the file's constants. It gives a string, an int64,
// a float64 or a bool, or nil if the value is unknown or of another type.
func (f *File) Value(e Expr) any {
	value := (&evaluator{file: f}).value(e)
	if _, partial := value.(textStart); partial {
		return nil
	}
	return value
}

// StringValue is Value for a string. If only its start is known, as in "res://" + name, whole is false.
func (f *File) StringValue(e Expr) (text string, whole bool) {
	return textOf((&evaluator{file: f}).value(e))
}

// textStart is how a string must start.
type textStart string

func textOf(value any) (text string, whole bool) {
	if start, ok := value.(textStart); ok {
		return string(start), false
	}
	text, whole = value.(string)
	return text, whole
}

type evaluator struct {
	file  *File
	steps int
}

func (v *evaluator) value(e Expr) any {
	if v.steps++; v.steps > maxSteps {
		return nil
	}
	switch e := Unparen(e).(type) {
	case *String:
		return e.Value
	case *Number:
		return numberValue(v.file.Text(e))
	case *Ident, *Selector:
		if d := v.file.DeclOf(e); d != nil && (d.Kind == Constant || d.Kind == EnumValue) {
			return v.value(d.Value)
		} else if name, ok := e.(*Ident); ok && (name.Name == "true" || name.Name == "false") {
			return name.Name == "true"
		}
	case *Unary:
		x := v.value(e.X)
		if truth, ok := x.(bool); ok && e.Op.Is("not", "!") {
			return !truth
		} else if e.Op.Is("-", "+") {
			return arithmetic(int64(0), e.Op, x)
		}
	case *Binary:
		return v.binary(e)
	case *Call:
		return v.call(e)
	}
	return nil
}

func numberValue(text string) any {
	text, base := strings.ToLower(strings.ReplaceAll(text, "_", "")), 10
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		base = 0
	}
	if whole, err := strconv.ParseInt(text, base, 64); err == nil {
		return whole
	}
	if fraction, err := strconv.ParseFloat(text, 64); err == nil {
		return fraction
	}
	return nil
}

func (v *evaluator) binary(e *Binary) any {
	x := v.value(e.X)
	text, whole := textOf(x)
	switch isText := whole || text != ""; {
	case isText && e.Op.Is("+"):
		return join(x, v.value(e.Y))
	case isText && e.Op.Is("%"):
		return v.format(text, whole, e.Y)
	case isText && e.Op.Is("as"):
		return x
	}
	return arithmetic(x, e.Op, v.value(e.Y))
}

func join(x, y any) any {
	left, leftIsWhole := textOf(x)
	right, whole := textOf(y)
	switch {
	case !leftIsWhole || len(left)+len(right) > maxJoinedText:
		return textStart(left)
	case whole:
		return left + right
	}
	return textStart(left + right)
}

func arithmetic(x any, op Op, y any) any {
	a, aIsWhole := x.(int64)
	b, bIsWhole := y.(int64)
	if aIsWhole && bIsWhole {
		return calculate(a, op, b)
	}
	c, cIsFraction := x.(float64)
	d, dIsFraction := y.(float64)
	if (aIsWhole || cIsFraction) && (bIsWhole || dIsFraction) {
		return calculate(c+float64(a), op, d+float64(b))
	}
	return nil
}

func calculate[T int64 | float64](a T, op Op, b T) any {
	switch {
	case op.Is("+"):
		return a + b
	case op.Is("-"):
		return a - b
	case op.Is("*"):
		return a * b
	case op.Is("/") && b != 0:
		return a / b
	}
	return nil
}

// printed is a value as str gives it. The engine's versions differ on fractions.
func printed(value any) any {
	if whole, ok := value.(int64); ok {
		return strconv.FormatInt(whole, 10)
	}
	return value
}

// format fills in %s, %d and %%, and stops at anything else.
func (v *evaluator) format(pattern string, whole bool, operand Expr) any {
	args := []Expr{operand}
	if array, ok := Unparen(operand).(*Array); ok {
		args = array.Elements
	}
	var result any = ""
	for {
		plain, rest, found := strings.Cut(pattern, "%")
		result = join(result, plain)
		var filling any
		switch {
		case !found && whole:
			return result
		case strings.HasPrefix(rest, "%"):
			filling = "%"
		case len(args) > 0 && (strings.HasPrefix(rest, "s") || strings.HasPrefix(rest, "d")):
			filling, args = printed(v.value(args[0])), args[1:]
		}
		if result = join(result, filling); filling == nil || v.steps > maxSteps {
			return join(result, nil)
		}
		pattern, v.steps = rest[1:], v.steps+1
	}
}

func (v *evaluator) call(e *Call) any {
	method, isMethod := e.Fun.(*Selector)
	switch name := NameOf(e.Fun); {
	case !isMethod && (name == "str" || name == "String" || name == "StringName" || name == "NodePath"):
		var result any = ""
		for _, arg := range e.Args {
			result = join(result, printed(v.value(arg)))
		}
		return result
	case isMethod && name == "format":
		pattern, _ := textOf(v.value(method.X))
		if len(e.Args) != 1 { // a second argument changes what a placeholder looks like
			return nil
		}
		start, _, _ := strings.Cut(pattern, "{")
		return textStart(start)
	case isMethod && (name == "path_join" || name == "plus_file") && len(e.Args) == 1:
		folder, file := v.value(method.X), v.value(e.Args[0])
		left, _ := textOf(folder)
		if right, _ := textOf(file); left != "" && !strings.HasSuffix(left, "/") && !strings.HasPrefix(right, "/") {
			folder = join(folder, "/")
		}
		return join(folder, file)
	}
	return nil
}
