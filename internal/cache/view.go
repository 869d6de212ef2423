package cache

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/tree"
)

// view is the files at one moment. It looks at each only once.
type view struct {
	places places
	hasher *tree.Hasher
	// game is the folder of the project, or "".
	game     string
	statuses map[string]reads.Status
	agreed   map[agreement]bool
	known    *names
}

type agreement struct {
	input int
	root  string
}

func (c *Cache) newView() *view {
	return &view{places: c.places, hasher: c.hasher, game: c.plain.ProjectDir, statuses: map[string]reads.Status{}, agreed: map[agreement]bool{}}
}

func (v *view) status(path string) reads.Status {
	status, found := v.statuses[path]
	if !found {
		status = reads.StatusOf(path)
		v.statuses[path] = status
	}
	return status
}

func (v *view) names() *names {
	if v.known == nil {
		v.known = readNames(v.game)
	}
	return v.known
}

// agrees reports whether the input with this index is as it was recorded under that root.
func (v *view) agrees(at int, in input, root string) bool {
	agrees, found := v.agreed[agreement{at, root}]
	if !found {
		twin := v.places.twin(in.Name, root)
		agrees = v.state(v.places.path(in.Name), in.Use) == in.State &&
			(twin == "" || v.status(twin) == reads.Status{} || v.state(twin, in.Use) == in.State)
		v.agreed[agreement{at, root}] = agrees
	}
	return agrees
}

// state is all that a use of a path can show, but for times, owners and whether others may write,
// which checkouts do not share. It is "" if nothing is there.
func (v *view) state(path string, use reads.Use) string {
	status := v.status(path)
	if status == (reads.Status{}) {
		return ""
	}
	shown := fmt.Sprintf("%o %s ", status.Stamp.Mode&(fs.ModeType|0o755), v.places.portable(status.Link))
	resource := v.resourceName(path)
	switch {
	case status.Stamp.Mode.IsDir() && use == reads.Opened:
		return shown + v.wayTo(path) + listingOf(path)
	case status.Stamp.Mode.IsDir():
		return shown + v.wayTo(path)
	case !status.IsFile():
		return shown
	case v.names().standsFor(resource):
		return shown + v.names().common
	case use == reads.Looked:
		return shown + fmt.Sprint(status.Stamp.Size, " ", v.names().uidOf[resource])
	}
	return shown + v.contentOf(path) + fmt.Sprint(v.names().uidOf[resource]) + v.namesIn(path, resource)
}

// resourceName is the path in the project, or "".
func (v *view) resourceName(path string) string {
	if name, inside := strings.CutPrefix(path, v.game+string(filepath.Separator)); inside && v.game != "" {
		return filepath.ToSlash(name)
	}
	return ""
}

// wayTo says where a folder really is, if links lead elsewhere. A process that has entered it knows it only by that name.
func (v *view) wayTo(dir string) string {
	if target := v.places.name(resolved(dir)); target != v.places.name(dir) {
		return target + " "
	}
	return ""
}

func listingOf(dir string) string {
	entries, _ := os.ReadDir(dir)
	var listed strings.Builder
	for _, entry := range entries {
		if !tree.IsCache(entry.Name()) {
			fmt.Fprintf(&listed, "%s/%o/", entry.Name(), entry.Type())
		}
	}
	sum := tree.SumOf(listed.String())
	return string(sum[:])
}

// contentOf is "" for what cannot be read.
func (v *view) contentOf(path string) string {
	status := v.status(path)
	if !status.IsFile() {
		return ""
	}
	dir, name := filepath.Split(path)
	sum, err := v.hasher.Sum(dir, tree.File{Path: name, Stamp: status.Stamp})
	if err != nil {
		return ""
	}
	return string(sum[:])
}

// packed starts the files of Godot's that can hold scripts in a form that cannot be searched.
var packed = []string{"RSRC", "RSCC", "GDPC", "GDSC", "PK\x03\x04"}

// namesIn is what the names in a file stand for. Outside the project, only scripts are searched.
func (v *view) namesIn(path, resource string) string {
	if strings.HasPrefix(resource, ".godot/") || strings.HasPrefix(resource, ".import/") {
		return ""
	}
	head := headOf(path)
	switch {
	case filepath.IsAbs(v.places.name(path)) && !bytes.HasPrefix(head, []byte("#!")):
		return ""
	case slices.ContainsFunc(packed, func(start string) bool { return bytes.HasPrefix(head, []byte(start)) }):
		return v.names().in([]byte(project.ClassList))
	case bytes.IndexByte(head, 0) >= 0:
		return ""
	case len(head) < headSize:
		return v.names().in(head)
	}
	text, err := files.Read(path, files.SourceLimit)
	if err != nil {
		text = []byte(project.ClassList + " " + project.UIDList)
	}
	return v.names().in(text)
}

const headSize = 4096

func headOf(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	head := make([]byte, headSize)
	n, _ := io.ReadFull(file, head)
	return head[:n]
}
