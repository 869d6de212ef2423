package rules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

var _ = register(Rule{
	ID:     "shader-parameter",
	Group:  gates.Wiring,
	Grade:  gates.Guess,
	Title:  "A script sets a shader parameter that the shader lacks",
	Fault:  "Nothing happens, and nothing is printed. Where the node's shader cannot be told, any shader of the project may have the name.",
	Repair: "Use the name of the `uniform`.",
	Planted: `
-- glow.gdshader --
shader_type canvas_item;
uniform float strength;
-- gem.gd --
extends Sprite2D

func _ready():
	material.set_shader_parameter("power", 0.5) #! has no uniform power
`,
	Healthy: `
-- gem.gd --
extends Sprite2D

func _ready():
	material.set_shader_parameter("strength", 0.5)
`,
	Run: findShaderParameters,
})

var (
	namesUniform = []string{
		"set_shader_parameter", "get_shader_parameter", "set_instance_shader_parameter", "get_instance_shader_parameter",
		"set_shader_param", "get_shader_param",
	}
	// uniformLine is all that may stand between the keyword and a hint, a default or the end.
	uniformLine = regexp.MustCompile(`uniform\s([^;:=]*)`)
	word        = regexp.MustCompile(`\w+`)
)

func findShaderParameters(p *Pass) {
	allUniforms := sync.OnceValue(p.allUniforms)
	for script, use := range p.memberUses() {
		for _, given := range p.uniformsNamedBy(script, use) {
			anywhere := allUniforms()
			shaders, known := p.uniformsOfMaterial(script, use.Receiver)
			if shaders == "" {
				shaders, known = "the project", anywhere
			}
			if !known[given.name] && !anywhere[anyUniform] {
				p.Report(Fault{
					At:      AtNode(script, given.at),
					Message: fmt.Sprintf("%s has no uniform %s", shaders, given.name),
					Hint:    Suggest(given.name, slices.Collect(maps.Keys(known)), "Add it to the shader, or correct the name."),
				})
			}
		}
	}
}

type uniformName struct {
	name string
	at   gdscript.Expr
}

// uniformsNamedBy also reads a property path, as in material:shader_parameter/glow.
func (p *Pass) uniformsNamedBy(script *project.Script, use gdscript.Use) (names []uniformName) {
	given, prefix := use.Arg(0), ""
	switch {
	case use.Name == "tween_property":
		given, prefix = use.Arg(1), "shader_parameter/"
	case use.Name == "set" || use.Name == "set_indexed":
		prefix = "shader_parameter/"
	case !slices.Contains(namesUniform, use.Name):
		return nil
	}
	for _, arm := range infer.Arms(given) {
		if _, rest, found := strings.Cut(p.Model().Text(script, arm), prefix); found && rest != "" {
			name, _, _ := strings.Cut(rest, ":")
			names = append(names, uniformName{name, arm})
		}
	}
	return names
}

// anyUniform stands among the names if the project has shaders that cannot be read.
const anyUniform = "*"

func addUniforms(names map[string]bool, code string) {
	if !strings.Contains(code, "uniform") {
		return
	}
	for _, line := range uniformLine.FindAllStringSubmatch(code, -1) {
		for _, name := range word.FindAllString(line[1], -1) {
			names[name] = true
		}
	}
}

func (p *Pass) allUniforms() map[string]bool {
	names := map[string]bool{}
	for _, file := range p.Game.Files {
		switch project.Ext(file.Path) {
		case ".gdshader", ".gdshaderinc", ".shader", ".cs":
			code, _ := p.Game.Read(file.Path) // what cannot be read has stopped the type-check
			addUniforms(names, code)
		case ".material":
			names[anyUniform] = true
		}
	}
	for _, resource := range p.Game.Resources {
		for _, section := range resource.Sections {
			addUniforms(names, section.Props.Get("code").Text)
			names[section.Props.Get("parameter_name").Text] = true
			names[section.Props.Get("uniform_name").Text] = true
		}
	}
	for _, script := range p.Game.AllScripts() {
		addUniforms(names, script.Source)
	}
	delete(names, "")
	return names
}

// uniformsOfMaterial is for node.material, if scenes alone give that its shaders. shaders names those, or is "".
func (p *Pass) uniformsOfMaterial(script *project.Script, material gdscript.Expr) (shaders string, names map[string]bool) {
	material = script.Tree().Origin(material)
	use, isUse := script.Tree().UseAt(material, []gdscript.Node{nil})
	isChanged := func(name string) bool { return p.Game.IsAssigned(name) || p.Model().IsCalled("set_"+name) }
	if !isUse || use.Through != "" || use.Decl != nil || isChanged(use.Name) || isChanged("shader") || isChanged("code") {
		return "", nil
	}
	route := p.Model().Receiver(script, use).Route
	if route == nil {
		return "", nil
	}
	places, all := p.Model().Places(script, route)
	names = map[string]bool{}
	var files []string
	for _, at := range places {
		stored, layer := at.Node().Value(use.Name)
		file := p.shaderFileOf(layer, stored)
		code, err := p.Game.Read(file)
		if !all || err != nil || strings.Contains(code, "#include") {
			return "", nil
		}
		addUniforms(names, code)
		files = append(files, file)
	}
	slices.Sort(files)
	return strings.Join(slices.Compact(files), " or "), names
}

// shaderFileOf is "" unless a stored material has a shader in a file of its own.
func (p *Pass) shaderFileOf(layer scenetree.Layer, material scene.Value) string {
	if layer.Section == nil {
		return ""
	}
	held := scenetree.ResourceAt(p.Game, layer.File, material)
	if held.Section == nil {
		return ""
	}
	if file := scenetree.Target(p.Game, held.File, held.Props.Get("shader")); project.Ext(file) == ".gdshader" {
		return file
	}
	return ""
}
