package project

import (
	"os"
	"strings"

	"gdgate/internal/godot/scene"
)

// Resource is a scene or resource in text form.
type Resource struct {
	*scene.File
	UID string
	// References is every res:// and uid:// that the file names.
	References []Reference
	// Scripts is the scripts that are built in, and ScriptIn finds one by its section.
	Scripts  []*Script
	ScriptIn map[*scene.Section]*Script
	// Scripted means that some node or resource in it has a script.
	Scripted bool
}

// Reference is a path or a uid, as it is written.
type Reference struct {
	To   string
	Line int
}

func (p *Project) readResource(name string) (*Resource, error) {
	file, err := os.Open(p.Abs(name))
	if err != nil {
		return nil, explain(err)
	}
	defer file.Close()
	read, err := scene.Read(file)
	if err != nil {
		return nil, err
	}
	return newResource(name, read), nil
}

func newResource(name string, file *scene.File) *Resource {
	r := &Resource{File: file, ScriptIn: map[*scene.Section]*Script{}}
	for _, section := range r.Sections {
		r.readSection(name, section)
	}
	return r
}

func (r *Resource) readSection(name string, section *scene.Section) {
	if strings.HasPrefix(section.Tag, "gd_") {
		r.UID = section.Attrs.Get("uid").Text
		return
	}
	r.Scripted = r.Scripted || section.Props.Get("script").Kind == scene.Call || section.Attrs.Get("instance").Kind != 0
	for _, fields := range []scene.Fields{section.Attrs, section.Props} {
		for _, field := range fields {
			if field.Key == "script/source" {
				script := NewScript(name, field.Text, int(field.Line)-1)
				r.Scripts, r.ScriptIn[section] = append(r.Scripts, script), script
				continue
			}
			isPath := section.Tag == "ext_resource" && field.Key == "path"
			field.Each(func(v scene.Value) {
				if isPath || strings.HasPrefix(v.Text, "res://") || strings.HasPrefix(v.Text, "uid://") {
					r.References = append(r.References, Reference{v.Text, int(v.Line)})
				}
			})
		}
	}
}
