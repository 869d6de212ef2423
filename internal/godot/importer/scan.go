package importer

import (
	"fmt"
	"os"
	"path/filepath"
)

const scanEnded = "gdgate: the editor's scan has ended"

// waitForScan is the main loop of an editor that has no --import. With --quit it would leave after one
// frame, in mid-scan. The editor emits sources_changed once it has imported what it found, and
// saves its list of classes in the frame after.
const waitForScan = `%s
extends SceneTree


func _initialize() -> void:
	for index in root.get_child_count():
		_wait_in(root.get_child(index))


func _wait_in(editor: Node) -> void:
	var files: Node = null
	for index in editor.get_child_count():
		if editor.get_child(index).is_class("EditorFileSystem"):
			files = editor.get_child(index)
	if files != null:
		%s
		%s
		printerr(%q)
		%s
`

// command is the command line that imports the project in dir.
func (im Importer) command(dir string) ([]string, error) {
	if im.Engine.CanImport() {
		return im.Engine.Headless(dir, "--import"), nil
	}
	source := fmt.Sprintf(waitForScan, "@tool", `await Signal(files, "sources_changed")`, "await process_frame", scanEnded, "quit()")
	if im.Engine.Major == 3 {
		// All is written by then, and its editor can hang for ever while it shuts down.
		source = fmt.Sprintf(waitForScan, "tool", `yield(files, "sources_changed")`, `yield(self, "idle_frame")`, scanEnded, "OS.kill(OS.get_process_id())")
	}
	script := filepath.Join(im.Supervisor.Scratch(), "wait_for_scan.gd")
	return im.Engine.Headless(dir, "--editor", "--script", filepath.ToSlash(script)), os.WriteFile(script, []byte(source), 0o644)
}
