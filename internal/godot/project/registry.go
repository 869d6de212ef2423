package project

import (
	"encoding/binary"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// The lists that Godot 4's import keeps for the whole project, and that every run reads.
const (
	ClassList = ".godot/global_script_class_cache.cfg"
	UIDList   = ".godot/uid_cache.bin"
)

// ListedClass is an entry of the class list.
type ListedClass struct{ Base, Text string }

var classField = regexp.MustCompile(`(?m)^"(class|base)": &?"(.*)",?\r?$`)

// ReadClassList gives the entries by name. It is not ok if the list has a shape that it does not know.
func ReadClassList(text string) (classes map[string]ListedClass, ok bool) {
	classes = map[string]ListedClass{}
	for entry := range strings.SplitSeq(text, "\n}") {
		_, entry, _ = strings.Cut(entry, "{")
		fields := map[string]string{}
		for _, parts := range classField.FindAllStringSubmatch(entry, -1) {
			fields[parts[1]] = parts[2]
		}
		if name := fields["class"]; name != "" {
			classes[name] = ListedClass{Base: fields["base"], Text: entry}
		}
	}
	return classes, len(classes) == strings.Count(text, `"class"`)
}

// WriteClassList undoes ReadClassList.
func WriteClassList(classes map[string]ListedClass) string {
	entries := make([]string, 0, len(classes))
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		entries = append(entries, "{"+classes[name].Text+"\n}")
	}
	return "list=[" + strings.Join(entries, ", ") + "]\n"
}

// WriteUIDList undoes ReadUIDList.
func WriteUIDList(paths map[uint64]string) []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(paths)))
	for _, id := range slices.Sorted(maps.Keys(paths)) {
		data = binary.LittleEndian.AppendUint64(data, id)
		data = binary.LittleEndian.AppendUint32(data, uint32(len(paths[id])))
		data = append(data, paths[id]...)
	}
	return data
}

// ReadUIDList gives the path of each uid. It is not ok if the list has a shape that it does not know.
func ReadUIDList(data []byte) (paths map[uint64]string, ok bool) {
	const countSize, headSize = 4, 12
	paths = map[uint64]string{}
	for data = data[min(len(data), countSize):]; len(data) >= headSize; {
		end := headSize + uint64(binary.LittleEndian.Uint32(data[8:]))
		if end > uint64(len(data)) {
			break
		}
		paths[binary.LittleEndian.Uint64(data)], data = string(data[headSize:end]), data[end:]
	}
	return paths, len(data) == 0
}

// UIDNumber reads what follows uid:// as the engine does: in base 34, with a to y and then 0 to 8.
func UIDNumber(text string) (id uint64) {
	const letters, base = 'z' - 'a', 'z' - 'a' + '9' - '0'
	for _, digit := range text {
		if digit >= 'a' {
			id = id*base + uint64(digit-'a')
		} else {
			id = id*base + uint64(digit-'0'+letters)
		}
	}
	return id & (1<<63 - 1)
}
