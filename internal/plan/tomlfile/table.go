package tomlfile

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-multierror"

	"gdgate/internal/sys/text"
)

type file struct {
	name      string
	findLines func() map[string]int
	tables    []*Table
	mistakes  []mistake
}

type mistake struct {
	path, key, text string
	line            int
}

// Table hands out values. A value of the wrong type is recorded as a mistake and reads as absent.
// A key that nobody asks for is a mistake too.
type Table struct {
	file   *file
	path   string
	values map[string]any
	asked  map[string]bool
}

func (f *file) table(path string, values map[string]any) *Table {
	t := &Table{file: f, path: path, values: values, asked: map[string]bool{}}
	f.tables = append(f.tables, t)
	return t
}

// Mistake records what is wrong with a key. Only the first mistake of each key is reported.
func (t *Table) Mistake(key, format string, args ...any) {
	t.file.mistakes = append(t.file.mistakes, mistake{path: t.path + "/" + key, key: key, text: fmt.Sprintf(format, args...)})
}

// Mistakes returns everything that is wrong with the file, once all its keys have been asked for.
func (t *Table) Mistakes() error {
	for _, table := range t.file.tables {
		for _, key := range table.Keys() {
			if !table.asked[key] {
				table.Mistake(key, "unknown key; %s", table.advice(key))
			}
		}
	}
	mistakes := t.file.mistakes
	if len(mistakes) == 0 {
		return nil
	}
	lines := t.file.findLines()
	for i := range mistakes {
		for path := mistakes[i].path; path != "" && mistakes[i].line == 0; path = path[:strings.LastIndexByte(path, '/')] {
			mistakes[i].line = lines[path]
		}
	}
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Or(a.line-b.line, strings.Compare(a.path, b.path)) })
	all := &multierror.Error{ErrorFormat: func(list []error) string { return errors.Join(list...).Error() }}
	for _, m := range slices.CompactFunc(mistakes, func(a, b mistake) bool { return a.path == b.path }) {
		all = multierror.Append(all, fmt.Errorf("%s:%d: %s: %s", t.file.name, max(1, m.line), m.key, m.text))
	}
	return all.ErrorOrNil()
}

func (t *Table) advice(unknown string) string {
	if top := t.file.tables[0]; t != top && top.asked[unknown] {
		return "it belongs at the top of the file, above the first [table]"
	}
	known := text.Nearest(unknown, slices.Collect(maps.Keys(t.asked)), text.WholeName)
	if len(known) == 0 {
		return "remove it"
	}
	return "the nearest known key is " + known[0].Name
}

// Keys lists the keys that are present, sorted.
func (t *Table) Keys() []string { return slices.Sorted(maps.Keys(t.values)) }

// Has reports whether a key is present, and makes it a known one.
func (t *Table) Has(key string) bool {
	t.asked[key] = true
	_, present := t.values[key]
	return present
}

// IsList reports whether a key holds an array.
func (t *Table) IsList(key string) bool {
	_, isList := t.values[key].([]any)
	return isList
}

func lookup[T any](t *Table, key, expected string) (T, bool) {
	value, ok := t.values[key].(T)
	if t.Has(key) && !ok {
		t.Mistake(key, "must be %s", expected)
	}
	return value, ok
}

// LookupString tells an empty string from an absent one.
func (t *Table) LookupString(key string) (string, bool) {
	return lookup[string](t, key, "text in quotes")
}

func (t *Table) String(key string) string {
	value, _ := t.LookupString(key)
	return value
}

func (t *Table) Bool(key string) bool {
	value, _ := lookup[bool](t, key, "true or false, without quotes")
	return value
}

// Count reads a whole number of at least 1.
func (t *Table) Count(key string, absent int) int { return t.AtLeast(key, 1, absent) }

// AtLeast reads a whole number.
func (t *Table) AtLeast(key string, least, absent int) int {
	value, ok := lookup[int64](t, key, "a whole number, without quotes")
	if !ok {
		return absent
	}
	if value < int64(least) {
		t.Mistake(key, "must be at least %d", least)
	}
	return int(value)
}

func (t *Table) Duration(key string, absent time.Duration) time.Duration {
	const expected = `a time above zero with a unit, in quotes, such as "30s" or "2m"`
	text, ok := lookup[string](t, key, expected)
	if !ok {
		return absent
	}
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		t.Mistake(key, "must be %s", expected)
	}
	return value
}

func list[T any](t *Table, key, expected string) []T {
	items, _ := lookup[[]any](t, key, expected)
	var values []T
	for _, item := range items {
		value, ok := item.(T)
		if !ok {
			t.Mistake(key, "must be %s", expected)
			return nil
		}
		values = append(values, value)
	}
	return values
}

func (t *Table) Strings(key string) []string {
	return list[string](t, key, `a list of texts, such as ["one", "two"]`)
}

// Table returns an empty table for an absent key.
func (t *Table) Table(key string) *Table {
	values, _ := lookup[map[string]any](t, key, "a table, such as ["+key+"] or { key = value }")
	return t.file.table(t.path+"/"+key, values)
}

func (t *Table) Tables(key string) []*Table {
	var tables []*Table
	for i, values := range list[map[string]any](t, key, "a list of tables, such as [["+key+"]] or [{ key = value }]") {
		tables = append(tables, t.file.table(t.path+"/"+key+"/"+strconv.Itoa(i), values))
	}
	return tables
}

// StringMap reads a table whose keys are the user's own.
func (t *Table) StringMap(key string) map[string]string {
	table, values := t.Table(key), map[string]string{}
	for _, name := range table.Keys() {
		values[name] = table.String(name)
	}
	return values
}

// Quote writes text as a TOML string.
func Quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case r < ' ' || r == 0x7f:
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}
