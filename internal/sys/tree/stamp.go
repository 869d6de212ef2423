package tree

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sync/errgroup"
)

// Stamp changes whenever a file is written, even if its size and modification time are put back.
type Stamp struct {
	Size, Modified, Changed int64
	Inode                   uint64
	Mode                    fs.FileMode
}

// Portable is the part of a stamp that a faithful copy, or one more hard link, leaves as it is.
func (s Stamp) Portable() Stamp { return Stamp{Size: s.Size, Modified: s.Modified, Mode: s.Mode} }

// PortableStampFrom is that part for a file that has already been looked at.
func PortableStampFrom(info fs.FileInfo) Stamp {
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Mode: info.Mode()}
}

func stampFrom(path string, info fs.FileInfo) Stamp {
	stamp := PortableStampFrom(info)
	stamp.Changed, stamp.Inode = changeOf(path, info)
	return stamp
}

// File is a regular file, or a link to one. Path is relative to the root, with forward slashes.
type File struct {
	Path  string
	Stamp Stamp
}

// StampOf follows links.
func StampOf(path string) (Stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}, err
	}
	return stampFrom(path, info), nil
}

// OwnStampOf follows no link. What is not there has the zero stamp.
func OwnStampOf(path string) Stamp {
	info, err := os.Lstat(path)
	if err != nil {
		return Stamp{}
	}
	return stampFrom(path, info)
}

// Stat stamps the paths under root, and leaves out those that are not regular files. Sorted paths are quickest.
func Stat(root string, paths []string) []File {
	const batch = 2000
	files := make([]File, len(paths))
	var workers errgroup.Group
	workers.SetLimit(8)
	for start := 0; start < len(paths); start += batch {
		workers.Go(func() error {
			stampAll(root, paths[start:min(start+batch, len(paths))], files[start:])
			return nil
		})
	}
	_ = workers.Wait()
	return slices.DeleteFunc(files, func(f File) bool { return f.Path == "" })
}

// stampAll keeps a folder open for its files, which spares the kernel the way to it for each.
func stampAll(root string, paths []string, into []File) {
	var folder *os.File
	opened := ""
	for i, name := range paths {
		dir, base := path.Split(name)
		if folder == nil || dir != opened {
			_ = folder.Close()
			opened = dir
			if folder, _ = os.Open(filepath.Join(root, dir)); folder == nil {
				continue
			}
		}
		if stamp, regular := stampIn(folder, base); regular {
			into[i] = File{Path: name, Stamp: stamp}
		}
	}
	_ = folder.Close()
}
