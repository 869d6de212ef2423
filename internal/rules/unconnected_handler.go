package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

var _ = register(Rule{
	ID: "unconnected-handler", Group: gates.Wiring, Grade: gates.Break,
	Title: "A handler that nothing connects",
	Fault: "A function is named as the handler of a signal in its scene, but nothing connects or calls it, and nothing else " +
		"listens to that signal. The editor loses a connection in silence when a node is replaced, and so may a merge. " +
		"It is red if a script emits the signal and nothing in the project listens to it, and else a warning.",
	Repair: "Connect the signal again, or delete the function.",
	Planted: `
-- bell.gd --
extends Node

signal rung

func ring():
	rung.emit()
-- tower.gd --
extends Node

func _on_bell_rung(): #! nothing connects _on_bell_rung()
	print("Wake up")
-- tower.tscn --
[node name="Tower" type="Node"]
script = @(tower.gd)
[node name="Bell" type="Node" parent="."]
script = @(bell.gd)
`,
	Healthy: `
-- tower.tscn --
[node name="Tower" type="Node"]
script = @(tower.gd)
[node name="Bell" type="Node" parent="."]
script = @(bell.gd)
[connection signal="rung" from="Bell" to="." method="_on_bell_rung"]
`,
	Run: findUnconnectedHandlers,
})

const handlerPrefix = "_on_"

// connections is what the scenes connect, and the names that the project has in strings.
type connections struct {
	// handlers has the scripts on whose nodes a scene connects each method. That of a node which cannot be told is nil.
	handlers map[string][]*project.Script
	// heard has the signals that are connected in each section that makes a node.
	heard map[*scene.Section][]string
	// signals has the name of each signal that any scene connects.
	signals map[string]bool
	// texts has each string that starts like a handler, and starts those to which a script may add the rest.
	texts  map[string]bool
	starts []string
}

func findUnconnectedHandlers(p *Pass) {
	for _, file := range p.Game.Files {
		if ext := project.Ext(file.Path); ext == ".scn" || ext == ".cs" {
			return // it may connect anything
		}
	}
	made := readConnections(p)
	for _, script := range p.Scripts() {
		for _, member := range script.Tree().Class.Members {
			if !strings.HasPrefix(member.Name, handlerPrefix) || !doesSomething(member) || made.mayName(p, script, member.Name) {
				continue
			}
			if sender, signal := made.unheardSignal(p, script, member.Name); signal != "" {
				p.Report(Fault{
					At: AtName(script, member),
					Message: fmt.Sprintf("nothing connects %s(), so the signal %s of %s goes unheard",
						member.Name, signal, sender.Node().Name),
					Hint:    fmt.Sprintf("Connect it again in %s, or delete the function.", sender.Scene),
					IsGuess: made.signals[signal] || p.Model().Classes.Member(sender.Node().Class, signal) != nil,
					Needs:   sender.Scene,
				})
			}
		}
	}
}

func doesSomething(member *gdscript.Decl) bool {
	function, ok := member.Value.(*gdscript.Func)
	if !ok || member.Kind != gdscript.Function || function.Body == nil {
		return false
	}
	return slices.ContainsFunc(function.Body.Stmts, func(n gdscript.Node) bool {
		_, isPass := n.(*gdscript.Keyword)
		return !isPass
	})
}

var formatPart = regexp.MustCompile(`%.*|\{.*`)

func readConnections(p *Pass) connections {
	c := connections{
		handlers: map[string][]*project.Script{}, heard: map[*scene.Section][]string{},
		signals: map[string]bool{}, texts: map[string]bool{},
	}
	for file, resource := range p.Game.Resources {
		for _, section := range resource.Sections {
			if section.Tag == "connection" {
				c.readConnection(p.Model().Trees, file, section)
			}
			for _, field := range section.Props {
				field.Each(func(v scene.Value) { c.readText(v.Text) })
			}
		}
	}
	for _, script := range p.Game.AllScripts() {
		for _, node := range p.Nodes(script) {
			if literal, ok := node.(*gdscript.String); ok && !project.InTestAddon(script.Path) {
				c.readText(literal.Value)
			}
		}
	}
	return c
}

func (c *connections) readText(text string) {
	if !strings.HasPrefix(text, "_on") {
		return
	}
	c.texts[text] = true
	if start := formatPart.ReplaceAllString(text, ""); start != text || text == "_on" || strings.HasSuffix(text, "_") {
		c.starts = append(c.starts, start)
	}
}

func (c *connections) readConnection(trees *scenetree.Trees, file string, section *scene.Section) {
	attr := section.Attrs.Get
	c.signals[attr("signal").Text] = true
	var receiver *project.Script
	if to, _ := trees.Walk(trees.Top(file), attr("to").Text); to.Known() {
		receiver = to.Node().Script
	}
	c.handlers[attr("method").Text] = append(c.handlers[attr("method").Text], receiver)
	if from, _ := trees.Walk(trees.Top(file), attr("from").Text); from.Known() && len(from.Node().Layers) > 0 {
		latest := from.Node().Layers[len(from.Node().Layers)-1].Section
		c.heard[latest] = append(c.heard[latest], attr("signal").Text)
	}
}

// mayName reports whether anything may connect or call a function of a script.
func (c *connections) mayName(p *Pass, script *project.Script, name string) bool {
	isKin := func(other *project.Script) bool {
		return other == nil || slices.Contains(p.Game.Lineage(other), script) || slices.Contains(p.Game.Lineage(script), other)
	}
	if c.texts[name] || slices.ContainsFunc(c.starts, func(start string) bool { return strings.HasPrefix(name, start) }) {
		return true
	}
	// A scene that inherits another may give the connected node another script.
	for _, host := range p.Model().Trees.Hosts[script] {
		for _, layer := range host.Node().Layers {
			earlier, _ := scenetree.ScriptOf(p.Game, layer.File, layer.Props.Get("script"))
			if earlier != nil && slices.Contains(c.handlers[name], earlier) {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.handlers[name], isKin) ||
		slices.ContainsFunc(p.usesOf(name), func(use scriptUse) bool { return use.IsMember() || isKin(use.script) })
}

var separators = strings.NewReplacer("_", "", " ", "")

// squeezed is the same for a node's name and for that name in snake case.
func squeezed(name string) string { return strings.ToLower(separators.Replace(name)) }

// unheardSignal finds the signal that a handler is named after, as in _on_node_signal, on a node of the script's scenes.
// A signal of a script, or of the handler's own node, may also give its name alone.
func (c *connections) unheardSignal(p *Pass, script *project.Script, handler string) (sender scenetree.Place, signal string) {
	const mostHosts = 20
	hosts, words := p.Model().Trees.Hosts[script], strings.TrimPrefix(handler, handlerPrefix)
	signalOf := map[string]string{}
	for i := range len(words) {
		if words[i] == '_' {
			signalOf[squeezed(words[:i])] = words[i+1:]
		}
	}
	for _, host := range hosts[:min(len(hosts), mostHosts)] {
		fits := func(at scenetree.Place) bool {
			node := at.Node()
			if named := signalOf[squeezed(node.Name)]; named != "" && c.isUnheard(p, script, node, named, true) {
				sender, signal = at, named
			} else if c.isUnheard(p, script, node, words, node == host.Node()) {
				sender, signal = at, words
			}
			return signal != ""
		}
		if fits(host) || fits(host.Top()) || host.Top().Search(fits).Known() {
			break
		}
	}
	return sender, signal
}

// isUnheard reports whether a node sends a signal to which nothing seems to listen.
func (c *connections) isUnheard(p *Pass, script *project.Script, node *scenetree.Node, signal string, mayBeNative bool) bool {
	if slices.ContainsFunc(node.Layers, func(l scenetree.Layer) bool { return slices.Contains(c.heard[l.Section], signal) }) {
		return false
	}
	isGivenTo := func(method string, within func(*project.Script) bool) bool {
		return slices.ContainsFunc(p.usesOf(method), func(use scriptUse) bool {
			return within(use.script) && p.Model().Text(use.script, use.Arg(0)) == signal
		})
	}
	decl, _ := memberIn(p.Game.Lineage(node.Script), signal)
	if decl == nil {
		native := p.Model().Classes.Member(node.Class, signal)
		isNative := mayBeNative && native != nil && native.Kind == classes.Signal
		return isNative && !p.says(script, signal) && !isGivenTo("connect", func(user *project.Script) bool { return user == script })
	}
	anywhere := func(*project.Script) bool { return true }
	uses := p.usesOf(signal)
	mayListen := func(use scriptUse) bool { return gdscript.NameOf(use.Parent) != "emit" }
	isEmitted := len(uses) > 0 || isGivenTo("emit_signal", anywhere)
	return decl.Kind == gdscript.Signal && isEmitted && !slices.ContainsFunc(uses, mayListen) && !isGivenTo("connect", anywhere)
}
