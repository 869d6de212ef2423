package pins

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan/tomlfile"
)

// Finding is a known finding in one file of the project. It has no line, so it outlasts edits around it.
type Finding struct {
	Kind          gates.Kind
	File, Message string
}

// InSmokeRun is the kind of an error that the game raised in a smoke run.
const InSmokeRun gates.Kind = "smoke"

const leftoverSuffix = "-leftover"

// AsLeftover is the pin that holds only while the finding is a leftover, so that it is red again once the game uses its file.
func (f Finding) AsLeftover() Finding {
	f.Kind += leftoverSuffix
	return f
}

// AtAnyGrade undoes AsLeftover.
func (f Finding) AtAnyGrade() Finding {
	f.Kind = gates.Kind(strings.TrimSuffix(string(f.Kind), leftoverSuffix))
	return f
}

// Findings counts the places in its file at which each is known.
type Findings map[Finding]int

// Sorted goes by file.
func (f Findings) Sorted() []Finding {
	return slices.SortedFunc(maps.Keys(f), func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Message, b.Message))
	})
}

// Beyond lists the findings of which f has more than the others.
func (f Findings) Beyond(others Findings) []Finding {
	return slices.DeleteFunc(f.Sorted(), func(finding Finding) bool { return f[finding] <= others[finding] })
}

func (f Finding) String() string {
	return fmt.Sprintf("%s: %s: %s", f.File, f.AtAnyGrade().Kind, f.Message)
}

func parseFindings(tables []*tomlfile.Table) Findings {
	findings := Findings{}
	for _, table := range tables {
		for _, key := range []string{"file", "kind", "message"} {
			if !table.Has(key) {
				table.Mistake(key, "is missing")
			}
		}
		findings[Finding{gates.Kind(table.String("kind")), table.String("file"), table.String("message")}] += table.Count("count", 1)
	}
	return findings
}

func (f Findings) format() string {
	var text strings.Builder
	for _, finding := range f.Sorted() {
		fmt.Fprintf(&text, "\n[[finding]]\nfile = %s\nkind = %s\nmessage = %s\ncount = %d\n",
			tomlfile.Quote(finding.File), tomlfile.Quote(string(finding.Kind)), tomlfile.Quote(finding.Message), f[finding])
	}
	return text.String()
}
