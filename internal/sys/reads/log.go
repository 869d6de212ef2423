// Package reads records the files on which a process and its children depend: those that they
// open, look for or list, present or not. Only Linux shows them.
package reads

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

const (
	// A file that is younger than settleTime could be written again with no change of stamp, so its content is noted too.
	settleTime   = 2 * time.Second
	maxYoungSize = 1 << 20
	maxPaths     = 200_000
)

// Use is how much of a path a process came to know.
type Use uint8

// The uses, from least to most.
const (
	// Written is a path that was only written to.
	Written Use = iota
	// Looked means that the process learnt whether it is there, and its type, permissions and size.
	Looked
	// Opened adds the content of a file, or the names in a folder.
	Opened
)

// Status is how a path stands at one moment. The zero value is absent.
type Status struct {
	// Stamp is that of the target, if the path is a Link.
	Stamp tree.Stamp
	Link  string
}

// StatusOf takes a path that cannot be reached for an absent one.
func StatusOf(path string) (status Status) {
	if status.Stamp = tree.OwnStampOf(path); status.Stamp.Mode&os.ModeSymlink != 0 {
		status.Link, _ = os.Readlink(path)
		status.Stamp, _ = tree.StampOf(path)
	}
	return status
}

// IsFile reports whether the path is, or leads to, a regular file.
func (s Status) IsFile() bool { return s.Stamp != tree.Stamp{} && s.Stamp.Mode.IsRegular() }

// Same reports whether this use of a path could not tell the two apart.
func (s Status) Same(other Status, use Use) bool {
	if use == Opened {
		return s == other
	}
	return use == Written || s.Link == other.Link && s.Stamp.Mode == other.Stamp.Mode && (!s.IsFile() || s.Stamp.Size == other.Stamp.Size)
}

// Access is all that processes did with one path.
type Access struct {
	Use Use
	// First is how the path stood before they first came to it, and Young its content, if it had only just been written.
	First Status
	Young tree.Sum
	// Replaced means that they wrote it anew, so that what they then read there is their own.
	Replaced bool
	touched  bool
}

// Log gathers the accesses of any number of processes.
type Log struct {
	// LoneEngine, if set, is the path of a Godot that is not expected to start programs, and so is cheaper to watch.
	LoneEngine string

	ignored []string
	made    time.Time
	aliases sync.Map

	mu       sync.Mutex
	accesses map[string]*Access
	record   Record
}

// Record is what a log holds.
type Record struct {
	// Accesses go by absolute path. A path with .. in it is left as it was given, since a link may come before that.
	Accesses map[string]Access
	// Lost says why there may have been more accesses, or is "".
	Lost string
	// Changed is a path that was not the same each time that it was used, or "".
	Changed string
}

// NewLog leaves out the given folders, and those in which the kernel and the graphics drivers keep their own.
func NewLog(ignored ...string) *Log {
	l := &Log{ignored: []string{"/proc", "/sys"}, made: time.Now(), accesses: map[string]*Access{}}
	for _, dir := range ignored {
		resolved, _ := filepath.EvalSymlinks(dir)
		l.ignored = append(l.ignored, dir, cmp.Or(resolved, dir))
	}
	return l
}

// Record returns a copy of what has been seen so far.
func (l *Log) Record() Record {
	l.mu.Lock()
	defer l.mu.Unlock()
	record := l.record
	record.Accesses = make(map[string]Access, len(l.accesses))
	for path := range maps.Keys(l.accesses) {
		record.Accesses[path] = *l.accesses[path]
	}
	return record
}

// Add notes files that have been read on a process's behalf, since the log was made. A nil log notes nothing.
func (l *Log) Add(paths ...string) {
	if l == nil {
		return
	}
	for _, path := range paths {
		if l.note(path, Opened, keeps); StatusOf(path).Stamp.Changed > l.made.UnixNano() && !l.ignores(path) {
			l.mu.Lock()
			l.record.Changed = cmp.Or(l.record.Changed, path)
			l.mu.Unlock()
		}
	}
}

func (l *Log) lose(why string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.record.Lost = cmp.Or(l.record.Lost, why)
}

// effect is what a call does to its path.
type effect uint8

const (
	keeps effect = iota
	alters
	replaces
)

// note is called before the process gets its answer.
func (l *Log) note(path string, use Use, does effect) {
	path, copied := l.original(path)
	clean := filepath.Clean(path)
	if l.ignores(clean) {
		return
	}
	if !strings.Contains(path, "/..") {
		path = clean
	}
	status := StatusOf(path)
	l.mu.Lock()
	defer l.mu.Unlock()
	if isNewer(status, copied) {
		l.record.Changed = cmp.Or(l.record.Changed, path)
	}
	access := l.accesses[path]
	switch {
	case access == nil && len(l.accesses) == maxPaths:
		l.record.Lost = "it uses too many files"
		return
	case access == nil:
		access = &Access{First: status}
		l.accesses[path] = access
	case !access.touched && !access.First.Same(status, max(use, access.Use)):
		l.record.Changed = cmp.Or(l.record.Changed, path)
	}
	if !access.Replaced && use > access.Use {
		if access.Use = use; use == Opened && !access.touched {
			access.Young = sumIfYoung(path, status)
		}
	}
	access.touched, access.Replaced = access.touched || does != keeps, access.Replaced || does == replaces
}

func sumIfYoung(path string, status Status) tree.Sum {
	if !status.IsFile() || time.Since(time.Unix(0, status.Stamp.Changed)) > settleTime {
		return tree.Sum{}
	}
	data, err := files.Read(path, maxYoungSize)
	if err != nil {
		return tree.Sum{}
	}
	return tree.SumOf(string(data))
}

// driverCaches change in every run that draws, and never change a picture.
var driverCaches = []string{"/mesa_shader_cache", "/nvidia/GLCache", "/.nv/GLCache", "/radv_builtin_shaders"}

func (l *Log) ignores(path string) bool {
	return Within(path, "/dev") && !Within(path, "/dev/shm") ||
		slices.ContainsFunc(l.ignored, func(dir string) bool { return Within(path, dir) }) ||
		slices.ContainsFunc(driverCaches, func(name string) bool { return strings.Contains(path, name) })
}

// Within reports whether a path is the folder, or is spelt as one below it.
func Within(path, dir string) bool {
	rest, found := strings.CutPrefix(path, dir)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || dir != "" && os.IsPathSeparator(dir[len(dir)-1]))
}
