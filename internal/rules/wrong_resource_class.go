package rules

import (
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

var _ = register(Rule{
	ID: "wrong-resource-class", Group: gates.Wiring, Grade: gates.Break, NeedsGodot4: true,
	Title: "A stored resource of a class that its property does not take",
	Fault: "The engine leaves the property empty, and says nothing. This happens when an export changes its type, or when a " +
		"resource that failed to load was saved back as a bare `Resource`.",
	Repair: "Give the property its resource again in the editor.",
	Planted: `
-- ship.tscn --
[sub_resource type="Resource" id="1"]
[node name="Hull" type="MeshInstance3D"]
mesh = SubResource("1") ;! mesh takes the class Mesh
`,
	Healthy: `
-- ship.tscn --
[sub_resource type="BoxMesh" id="1"]
[node name="Hull" type="MeshInstance3D"]
mesh = SubResource("1")
`,
	Run: findWrongResources,
})

func findWrongResources(p *Pass) {
	for file, resource := range p.Resources() {
		for _, declared := range p.Model().Trees.Declarations[file] {
			holder := infer.Value{Types: []infer.Type{p.Model().TypeOfNode(declared.Node())}}
			checkStoredResources(p, file, holder, declared.Section)
		}
		for _, section := range resource.Sections {
			if section.Tag == "sub_resource" || section.Tag == "resource" {
				checkStoredResources(p, file, p.Model().ValueOfResource(scenetree.Layer{File: file, Section: section}), section)
			}
		}
	}
}

func checkStoredResources(p *Pass, file string, holder infer.Value, section *scene.Section) {
	for _, field := range section.Props {
		if field.Kind != scene.Call || !strings.HasSuffix(field.Text, "Resource") || field.Key == "script" {
			continue
		}
		found := p.Model().Lookup(holder, field.Key, infer.Read)
		if found.Open || len(found.Members) != 1 || p.mayBeNewer(found.Members[0]) {
			continue
		}
		wanted, given := p.Model().TypeOfMember(found.Members[0]), p.Model().StoredResource(file, field.Value)
		if !p.Model().Rejects(wanted, given) {
			continue
		}
		p.Report(Fault{
			At: AtLine(file, int(field.Line)),
			Message: fmt.Sprintf("%s takes the class %s and not %s, so the stored resource is lost",
				field.Key, wanted.Types[0], given.Types[0]),
			Hint: "Give the property its resource again in the editor.",
		})
	}
}
