package classes

import (
	"errors"
	"strconv"
	"strings"
)

// rowMark starts each line that list4.gd and list3.gd print.
const rowMark = "@gdgate-classes "

// addRows takes in what the listing script has printed, and keeps whatever is known already.
// ClassDB has no built-in types, but it has the hidden classes and members that the API file leaves out.
func (t *Table) addRows(output string) error {
	var class *Class
	for line := range strings.Lines(output) {
		_, row, _ := strings.Cut(strings.TrimRight(line, "\r\n"), rowMark)
		switch words := strings.Split(row, "\t"); {
		case words[0] == "end":
			return nil
		case words[0] == "action" && len(words) == 2:
			t.Actions = append(t.Actions, words[1])
		case words[0] == "class" && len(words) == 3:
			class = t.class(words[1], words[2])
		case class != nil && len(words) > 1 && class.members[words[1]] == nil:
			class.members[words[1]] = memberIn(words)
		}
	}
	return errors.New("the engine did not list its classes")
}

// memberIn reads the kind and the name. For a method or a signal, the number of required arguments follows, and then each one's type.
func memberIn(words []string) *Member {
	kinds := map[string]Kind{"method": Method, "variadic": Method, "signal": Signal, "property": Property, "constant": Constant}
	member := &Member{Kind: kinds[words[0]], Variadic: words[0] == "variadic"}
	if len(words) > 2 {
		member.Required, _ = strconv.Atoi(words[2])
		member.Params = words[3:]
	}
	return member
}

// IsWhole reports whether the listing script has printed all that it had to.
func IsWhole(listed string) bool { return strings.Contains(listed, rowMark+"end") }
