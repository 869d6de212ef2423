package guard

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/mirror"
	"gdgate/internal/sys/state"
)

// manyFiles is the size of project from which no picture, sound or model is copied, however small.
const manyFiles = 2000

var (
	// toolFolders hold many files, of which a game reads few and writes none.
	toolFolders = strings.Fields(`.git .hg .svn .jj .venv node_modules`)
	// bulky are the kinds of file that make a project large, and that a game does not write over.
	bulky = strings.Fields(`.png .jpg .jpeg .webp .svg .bmp .tga .hdr .exr .dds .ktx .psd .kra .xcf .ase .aseprite .wav .ogg .mp3 .flac .ogv .mp4 .webm
		.ttf .ttc .otf .woff .woff2 .glb .gltf .blend .blend1 .fbx .dae .obj .so .dll .dylib .a .o .lib .aar .apk .aab .exe .x86_64 .wasm .pck .zip`)
)

// ways says how each file of a project gets into a copy.
type ways struct {
	game *project.Project
	dir  string
	// cache is the engine's folder, and imported the one for what it makes of assets.
	cache, imported string
	// own has gdgate's folders that lie in the project.
	own []string
}

func waysFor(game *project.Project, major int, own ...string) ways {
	w := ways{game: game, dir: game.Dir, cache: game.CacheDir(major), imported: game.ImportedDir(major)}
	for _, folder := range own {
		if name, inside := files.Within(game.Dir, folder); inside {
			w.own = append(w.own, name)
		}
	}
	return w
}

func (w ways) isOwn(name string) bool {
	return path.Base(name) == state.Folder || slices.Contains(w.own, name)
}

// whole is for a copy that has no link to the user's files.
func (w ways) whole(name string, isDir bool) mirror.Way {
	if isDir && (w.isOwn(name) || slices.Contains(toolFolders, path.Base(name))) {
		return mirror.Omitted
	}
	return mirror.Copied
}

func (w ways) of(purpose Purpose, guarded bool) func(name string, isDir bool) mirror.Way {
	return func(name string, isDir bool) mirror.Way {
		apart, exporting := purpose == ForImportingApart, purpose == ForExporting
		importing := purpose == ForImporting || apart
		switch {
		// Windows lets few users make a link.
		case purpose == ForImporting && name == w.cache && runtime.GOOS != "windows":
			return mirror.Linked
		case importing && !guarded, (exporting || apart) && strings.HasPrefix(name+"/", w.imported+"/"):
			return w.whole(name, isDir)
		case isDir:
			return w.ofFolder(name, guarded)
		case (importing || exporting) && w.importWrites(name):
			return mirror.Copied
		}
		return w.ofFile(name)
	}
}

func (w ways) ofFolder(name string, guarded bool) mirror.Way {
	switch {
	case w.isOwn(name):
		return mirror.Omitted
	case guarded && (name == w.imported || slices.Contains(toolFolders, path.Base(name))):
		return mirror.Linked
	}
	return mirror.Copied
}

func (w ways) ofFile(name string) mirror.Way {
	switch {
	case strings.HasPrefix(name, w.imported+"/"):
		return mirror.Linked
	case !slices.Contains(bulky, project.Ext(strings.TrimSuffix(name, ".import"))):
		return mirror.Copied
	case len(w.game.Files) > manyFiles:
		return mirror.Linked
	}
	return mirror.LinkedIfLarge
}

// importWrites reports whether an import may write over a file that looks like an asset.
func (w ways) importWrites(name string) bool {
	origin, _ := project.Origin(w.dir, name, w.game.Has)
	return origin != "" || filepath.Ext(name) == ".import"
}
