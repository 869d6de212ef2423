package pack

import (
	"errors"
	"io"
	"os"
	"path"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
)

// Contents is what a pack holds, under the names that the files have in the project.
type Contents struct {
	Bytes int64
	IsZip bool
	// Sizes has each file, with the bytes of all that stands for it in the pack.
	Sizes map[string]int64
	// Tags is the preset's own feature tags.
	Tags []string

	// settings is nil unless the pack has them in binary form, as an export does.
	settings map[string]string
	// hollow has the files of which only the note is there that points to their product.
	hollow map[string]bool
}

// Read lists a pack. Its error completes the sentence "the pack cannot be used:".
func Read(name string) (*Contents, error) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, errors.New("there is no such file")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, isZip, err := readEntries(file, info.Size())
	if err != nil {
		return nil, err
	}
	c := &Contents{Bytes: info.Size(), IsZip: isZip, Sizes: map[string]int64{}, hollow: map[string]bool{}}
	if settings, found := entries["project.binary"]; found {
		c.settings = readSettings(settings.read())
		c.Tags = splitList(c.settings["_custom_features"])
	}
	if _, asText := entries[project.File]; len(c.settings) == 0 && !asText {
		return nil, errors.New("it holds no game, since it has no project settings")
	}
	c.list(entries)
	return c, nil
}

// read gives what can be read. The engine reports a file that is damaged when it loads it.
func (e entry) read() []byte {
	content, err := e.open()
	if err != nil {
		return nil
	}
	defer content.Close()
	data, _ := io.ReadAll(io.LimitReader(content, files.SourceLimit))
	return data
}

func (c *Contents) list(entries map[string]entry) {
	counted := map[string]bool{}
	for name, note := range entries {
		ending := path.Ext(name)
		if ending != ".remap" && ending != ".import" {
			continue
		}
		source := strings.TrimSuffix(name, ending)
		counted[name] = true
		c.Sizes[source] += note.size
		products := productsIn(note.read())
		_, isThere := entries[source]
		for _, product := range products {
			if made, found := entries[product]; found && !counted[product] {
				c.Sizes[source] += made.size
				counted[product] = true
			}
			isThere = isThere || counted[product]
		}
		c.hollow[source] = !isThere
	}
	for name, file := range entries {
		if !counted[name] {
			c.Sizes[name] += file.size
		}
	}
}

// productsIn reads a .remap or .import file. A texture has a product for each format.
func productsIn(note []byte) (products []string) {
	settings, _ := project.ParseSettings("", strings.TrimRight(string(note), "\x00"))
	for _, setting := range settings {
		if strings.HasPrefix(setting.Key, "remap/path") {
			products = append(products, strings.TrimPrefix(strings.Join(setting.Strings(), ""), "res://"))
		}
	}
	return products
}

// Has reports whether the game can load or read a file.
func (c *Contents) Has(file string) bool {
	_, found := c.Sizes[file]
	return found && !c.hollow[file]
}

// IsHollow reports whether an asset was exported without anything that the import makes of it.
func (c *Contents) IsHollow(file string) bool { return c.hollow[file] }

// HasSetting is false of a setting that an export plugin has taken out, such as the autoload of a tool.
func (c *Contents) HasSetting(key string) bool {
	_, found := c.settings[key]
	return found || c.settings == nil
}
