package gdscript

import "slices"

// Op is an operator and its place.
type Op struct {
	// At is where it starts. For "not in" and "is not", that is where the not starts.
	At   int32
	code uint8
}

func (o Op) String() string { return operators[o.code].text }

// Is reports whether the operator is spelled as one of the texts.
func (o Op) Is(texts ...string) bool { return slices.Contains(texts, o.String()) }

// precedence is that of Godot 4, from the loosest.
type precedence uint8

const (
	never precedence = iota
	assigning
	casting
	choosing
	logicalOr
	logicalAnd
	logicalNot
	containing
	comparing
	bitOr
	bitXor
	bitAnd
	shifting
	adding
	multiplying
	signing
	bitNot
	raising
	typeTesting
	awaiting
	selecting
)

// operators says how tightly each binds between two values, and in front of one.
var operators = []struct {
	text          string
	infix, prefix precedence
}{
	{"", never, never},
	{"=", assigning, never}, {"+=", assigning, never}, {"-=", assigning, never}, {"*=", assigning, never},
	{"/=", assigning, never}, {"%=", assigning, never}, {"**=", assigning, never}, {"<<=", assigning, never},
	{">>=", assigning, never}, {"&=", assigning, never}, {"|=", assigning, never}, {"^=", assigning, never},
	{"as", casting, never}, {"if", choosing, never},
	{"or", logicalOr, never}, {"||", logicalOr, never}, {"and", logicalAnd, never}, {"&&", logicalAnd, never},
	{"not", containing, logicalNot}, {"!", never, logicalNot}, {"in", containing, never}, {"not in", containing, never},
	{"==", comparing, never}, {"!=", comparing, never}, {"<", comparing, never}, {"<=", comparing, never},
	{">", comparing, never}, {">=", comparing, never},
	{"|", bitOr, never}, {"^", bitXor, never}, {"&", bitAnd, never}, {"<<", shifting, never}, {">>", shifting, never},
	{"+", adding, signing}, {"-", adding, signing}, {"*", multiplying, never}, {"/", multiplying, never}, {"%", multiplying, never},
	{"~", never, bitNot}, {"**", raising, never}, {"is", typeTesting, never}, {"is not", typeTesting, never}, {"await", never, awaiting},
	{".", selecting, never}, {"(", selecting, never}, {"[", selecting, never},
}

// operatorsByInitial spares the parser a hash for each token.
var operatorsByInitial = func() (table [256][]uint8) {
	for code, operator := range operators[1:] {
		table[operator.text[0]] = append(table[operator.text[0]], uint8(code+1))
	}
	return table
}()

// opOf gives the operator "" for a text that is none.
func opOf(text string, at int32) Op {
	if text != "" {
		for _, code := range operatorsByInitial[text[0]] {
			if operators[code].text == text {
				return Op{at, code}
			}
		}
	}
	return Op{At: at}
}
