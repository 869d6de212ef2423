package guard

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Kind is a way of reaching beyond the private folders.
type Kind int

// The kinds of reach.
const (
	Program Kind = iota + 1
	// Client can talk to a server, and Host starts one.
	Client
	Host
	Path
)

// Reach is a place in the project that can reach beyond the private folders.
type Reach struct {
	Kind Kind
	File string
	Line int
	// What is the name or the path, as it is written there.
	What string
}

var (
	byClass = kindsOf(map[Kind]string{
		Client: "HTTPRequest HTTPClient StreamPeerTCP StreamPeerUDS PacketPeerUDP WebSocketPeer WebSocketClient WebRTCPeerConnection UPNP",
		Host:   "TCPServer TCP_Server UDPServer WebSocketServer",
	})
	byMethod = kindsOf(map[Kind]string{Client: "create_client connect_to_host connect_to_url", Host: "create_server create_host_bound"})
	byOS     = kindsOf(map[Kind]string{
		Program: "execute execute_with_pipe create_process create_instance open_with_program shell_open shell_show_in_file_manager kill",
		Path:    "get_system_dir get_executable_path",
	})
	// absolutePath leaves out paths of nodes, and the ends of paths that are put together, such as "/save.cfg".
	absolutePath = regexp.MustCompile(`^(?:[A-Za-z]:[/\\]|\\\\\w|/(?:home|Users|Volumes|Library|Applications|tmp|private|var|etc|opt|usr|srv|mnt|media|run)(?:/|$))` +
		`|^(?:res|user)://(?:.*/)?\.\.(?:/|$)`)
)

func kindsOf(names map[Kind]string) map[string]Kind {
	kinds := map[string]Kind{}
	for kind, list := range names {
		for name := range strings.FieldsSeq(list) {
			kinds[name] = kind
		}
	}
	return kinds
}

// Reaches reads the files that can be loaded. Code that cannot be read, in C# or an extension, counts as a program.
func Reaches(game *project.Project, canLoad func(name string) bool) (found []Reach) {
	for _, file := range game.Files {
		name := file.Path
		switch {
		case !canLoad(name):
		case game.Scripts[name] != nil:
			found = append(found, inScript(game.Scripts[name])...)
		case game.Resources[name] != nil:
			found = append(found, inResource(name, game.Resources[name])...)
		case slices.Contains([]string{".cs", ".gdextension", ".gdnlib"}, project.Ext(name)):
			found = append(found, Reach{Kind: Program, File: name, Line: 1, What: "code that is not GDScript"})
		}
	}
	return found
}

func inResource(name string, resource *project.Resource) (found []Reach) {
	for node := range resource.Tagged("node") {
		if class := node.Attrs.Get("type"); byClass[class.Text] != 0 {
			found = append(found, Reach{Kind: byClass[class.Text], File: name, Line: int(class.Line), What: class.Text})
		}
		for _, field := range node.Props {
			if absolutePath.MatchString(field.Text) {
				found = append(found, Reach{Kind: Path, File: name, Line: int(field.Line), What: field.Text})
			}
		}
	}
	for _, script := range resource.Scripts {
		found = append(found, inScript(script)...)
	}
	return found
}

func inScript(script *project.Script) (found []Reach) {
	tree := script.Tree()
	gdscript.Inspect(tree.Class, func(n gdscript.Node) bool {
		if kind, what := reachOf(n); kind != 0 {
			found = append(found, Reach{Kind: kind, File: script.Path, Line: script.LinesAbove + tree.LineOf(n), What: what})
		}
		return true
	})
	return found
}

func reachOf(n gdscript.Node) (Kind, string) {
	switch n := n.(type) {
	case *gdscript.Ident:
		return byClass[n.Name], n.Name
	case *gdscript.Selector:
		if gdscript.NameOf(n.X) == "OS" {
			return byOS[n.Name], "OS." + n.Name
		}
		return byMethod[n.Name], n.Name
	case *gdscript.String:
		if absolutePath.MatchString(n.Value) {
			return Path, n.Value
		}
	}
	return 0, ""
}
