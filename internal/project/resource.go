package project

import (
	"bufio"
	"errors"
	"io"
	"os"
	"regexp"
	"strings"

	"gdgate/internal/gdscript"
)

// Resource is a scene or resource in text form.
type Resource struct {
	UID string
	// References is every res:// and uid:// that the file names.
	References []string
	// Scripts is the scripts that are built in.
	Scripts []*Script
	// Scripted means that some node or resource in it has a script.
	Scripted bool
}

var (
	headerUID = regexp.MustCompile(`^\W*gd_\w+ .*\buid="([^"]+)"`)
	reference = regexp.MustCompile(`"((?:res|uid)://[^"]*?)\\?"|^\[ext_resource .*\bpath="([^":]+)"`)
)

const sourceKey = `script/source = "`

// readResource reads line by line, because a scene with baked data can be very large.
func (p *Project) readResource(name string) (*Resource, error) {
	file, err := os.Open(p.Abs(name))
	if err != nil {
		return nil, explain(err)
	}
	defer file.Close()
	resource := &Resource{}
	var source valueReader
	var sourceLine int
	for reader, number := bufio.NewReader(file), 1; ; number++ {
		line, err := reader.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		if strings.HasPrefix(line, sourceKey) && !source.open() {
			source, sourceLine = valueReader{}, number
			line = line[len(sourceKey)-1:]
		}
		if sourceLine == 0 {
			resource.readLine(line, number)
		} else if source.read(line); !source.open() {
			text := gdscript.Strings(source.text.String())[0]
			resource.Scripts, sourceLine = append(resource.Scripts, NewScript(name, text, sourceLine-1)), 0
		}
		if err != nil {
			return resource, nil
		}
	}
}

func (r *Resource) readLine(line string, number int) {
	if number == 1 {
		if parts := headerUID.FindStringSubmatch(line); parts != nil {
			r.UID = parts[1]
		}
		return
	}
	r.Scripted = r.Scripted || strings.HasPrefix(line, "script = ") || strings.Contains(line, " instance=")
	if strings.Contains(line, "://") || strings.HasPrefix(line, "[ext_resource") {
		for _, parts := range reference.FindAllStringSubmatch(line, -1) {
			r.References = append(r.References, strings.Clone(parts[1]+parts[2]))
		}
	}
}
