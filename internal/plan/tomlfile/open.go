// Package tomlfile reads a TOML file key by key, and reports all its mistakes at once, each with its line.
package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/text"
)

// Open parses the file at path. One that does not exist reads as empty.
func Open(path string, limit int64) (*Table, error) {
	data, err := files.ReadDecoded(path, limit)
	if _, linkErr := os.Lstat(path); err != nil && !errors.Is(linkErr, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w; make it a readable file", filepath.Base(path), err)
	}
	return Parse(filepath.Base(path), data)
}

// Parse reads data, and calls it name in messages.
func Parse(name string, data []byte) (*Table, error) {
	lineOf := lineFinder(data)
	values := map[string]any{}
	err := toml.Unmarshal(data, &values)
	if err == nil {
		file := &file{name: name, findLines: func() map[string]int { return keyLines(data, lineOf) }}
		return file.table("", values), nil
	}
	for index, line := range strings.Split(string(data), "\n") {
		if text.IsConflictMarker(line) && line[0] == '<' {
			return nil, fmt.Errorf("%s:%d: has a merge conflict; resolve it and run again", name, index+1)
		}
	}
	line := 1
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = decodeErr.Position()
	}
	next := "correct the TOML on that line"
	switch text := lineText(data, line); {
	case bytes.IndexByte(data, 0) >= 0:
		next = "the file looks like UTF-16 without a byte order mark; save it as UTF-8"
	case !utf8.Valid(data):
		next = "the file is not UTF-8; save it as UTF-8"
	case bytes.Contains(text, []byte("\u00a0")):
		next = "the line has a no-break space; type a plain one"
	case bytes.Contains(bytes.TrimSpace(text), []byte("\r")):
		next = "the file has old Mac line ends; save it with LF or CRLF"
	case bytes.ContainsAny(text, "“”‘’"):
		next = "use straight quotes"
	case bytes.Contains(text, []byte(`\`)):
		next = `put text that has backslashes in 'single quotes'`
	}
	return nil, fmt.Errorf("%s:%d: %w; %s", name, line, err, next)
}

func lineText(data []byte, number int) []byte {
	for line := range bytes.Lines(data) {
		if number--; number == 0 {
			return line
		}
	}
	return nil
}

func lineFinder(data []byte) func(offset int) int {
	var ends []int
	for at, c := range data {
		if c == '\n' {
			ends = append(ends, at)
		}
	}
	return func(offset int) int { return sort.SearchInts(ends, offset) + 1 }
}

// lineIndex maps the path of each key, such as "/suite/0/path", to its line.
type lineIndex struct {
	lines  map[string]int
	lineOf func(offset int) int
	// arrays counts the entries so far of each array of tables.
	arrays map[string]int
}

func keyLines(data []byte, lineOf func(int) int) map[string]int {
	index := lineIndex{lines: map[string]int{}, lineOf: lineOf, arrays: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(data)
	for current := ""; parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			index.keyValue(current, node)
		case unstable.Table, unstable.ArrayTable:
			current = index.key("", node)
		}
	}
	return index.lines
}

func (x lineIndex) key(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		path += "/" + string(parts.Node().Data)
		line := x.lineOf(int(parts.Node().Raw.Offset))
		x.note(path, line)
		if node.Kind == unstable.ArrayTable && parts.IsLast() {
			x.arrays[path]++
		}
		if count := x.arrays[path]; count > 0 {
			path += "/" + strconv.Itoa(count-1)
			x.note(path, line)
		}
	}
	return path
}

func (x lineIndex) note(path string, line int) {
	if x.lines[path] == 0 {
		x.lines[path] = line
	}
}

func (x lineIndex) keyValue(path string, node *unstable.Node) {
	x.value(x.key(path, node), node.Value())
}

func (x lineIndex) value(path string, node *unstable.Node) {
	for children, i := node.Children(), 0; children.Next(); i++ {
		if node.Kind == unstable.InlineTable {
			x.keyValue(path, children.Node())
		} else {
			x.value(path+"/"+strconv.Itoa(i), children.Node())
		}
	}
}
