package importer

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// importable is what the engine imports by itself. Plugins add more, which show by their .import files.
var importable = strings.Fields(`.png .jpg .jpeg .webp .svg .svgz .bmp .tga .hdr .exr .dds .ktx .wav .ogg .mp3
	.ttf .ttc .otf .otc .woff .woff2 .pfb .pfm .fnt .font .glb .gltf .blend .fbx .dae .obj .escn .csv .glsl`)

// binaryResources have an ending of their own, besides .res. Only their uid matters to an import.
var binaryResources = strings.Fields(`.anim .atlastex .curvetex .fontdata .image .lmbake .material .mesh .meshlib .meshtex .mp3str .multimesh .occ
	.oggvorbisstr .phymat .sample .shape .stylebox .tex .theme .world .world3d`)

// inputs is everything on which the result of an import depends.
type inputs struct {
	digest string
	// assets maps each imported file to the sums of its content and its settings.
	assets map[string][2]tree.Sum
	// empty means that an import would have nothing to do.
	empty bool
}

func (im Importer) readInputs(game *project.Project) (inputs, error) {
	hash := sha256.New()
	in := inputs{assets: make(map[string][2]tree.Sum, len(game.Files)/2), empty: true}
	extensible := hasPlugins(game)
	var entry []byte
	for _, file := range game.Files {
		fact, err := im.factOf(game, file, in.assets)
		if err != nil {
			return inputs{}, err
		}
		if fact == "" && extensible && im.pluginMayClaim(file.Path) {
			fact = "present"
		}
		if fact != "" {
			in.empty = in.empty && file.Path == project.File
			entry = append(append(append(append(entry[:0], file.Path...), 0), fact...), 0)
			hash.Write(entry)
		}
	}
	in.digest = im.Engine.Version + " " + hex.EncodeToString(hash.Sum(nil))
	return in, nil
}

// factOf is what the import takes from one file, or "" if it takes nothing.
func (im Importer) factOf(game *project.Project, file tree.File, assets map[string][2]tree.Sum) (string, error) {
	name, ext := file.Path, project.Ext(file.Path)
	if ext == ".import" {
		return "present", nil // its content is read with its asset
	}
	if settings, imported := tree.Find(game.Files, name+".import"); imported {
		content, err := im.Hasher.Sum(game.Dir, file)
		if err != nil {
			return "", err
		}
		options, err := im.Hasher.Sum(game.Dir, settings)
		assets[name] = [2]tree.Sum{content, options}
		return string(content[:]) + string(options[:]), err
	}
	switch {
	case slices.Contains(importable, ext):
		return "present", nil
	case im.Engine.Major == 3 && name != project.File:
		return "", nil
	case ext == ".gd":
		return classFact(game, game.Scripts[name]), nil
	case ext == ".tscn" || ext == ".tres":
		return game.Resources[name].UID, nil
	case slices.Contains(binaryResources, ext):
		return project.BinaryUID(game.Abs(name)), nil
	case ext == ".cs":
		if source, err := game.Read(name); err != nil || !strings.Contains(source, "GlobalClass") {
			return "", err
		}
	case name != project.File && !slices.Contains([]string{".uid", ".scn", ".res", ".gdextension"}, ext):
		return "", nil
	}
	sum, err := im.Hasher.Sum(game.Dir, file)
	return fmt.Sprint(sum, game.Has(strings.TrimSuffix(name, ".uid"))), err
}

// classFact has the whole chain of bases, since the class list records a base that may be far up it.
func classFact(game *project.Project, script *project.Script) string {
	if script.ClassName == "" {
		return ""
	}
	fact := script.Header + game.NativeBase(script)
	for _, ancestor := range game.Lineage(script) {
		fact += fmt.Sprint(" ", ancestor.ClassName, ancestor.Extends)
	}
	return fact
}

// hasPlugins reports whether code other than the engine's may claim a kind of file.
func hasPlugins(game *project.Project) bool {
	return len(game.Settings.Get("editor_plugins/enabled").Strings()) > 0 ||
		slices.ContainsFunc(game.Files, func(file tree.File) bool { return strings.HasSuffix(file.Path, ".gdextension") })
}

func (im Importer) pluginMayClaim(name string) bool {
	return !project.IsCode(name) && project.Ext(name) != ".uid" && !slices.Contains(im.Own, name)
}

// registries are the files of the cache that a running game reads, besides the imported assets.
var registries = []string{classList, "uid_cache.bin", "extension_list.cfg"}

const classList = "global_script_class_cache.cfg"

// cacheListing is the engine's cache, which the editor or a clean-up may have changed.
type cacheListing struct {
	// names is a sum over the names of the products, in any order.
	names uint64
	// files has the registries and each asset's .md5 file, which is rewritten with its products.
	files []tree.File
}

func (im Importer) listCache(game *project.Project) (listing cacheListing) {
	folder := game.ImportedDir(im.Engine.Major)
	var names, paths []string
	if handle, err := os.Open(filepath.Join(game.Dir, folder)); err == nil {
		names, _ = handle.Readdirnames(-1)
		_ = handle.Close()
	}
	for _, name := range registries {
		paths = append(paths, game.CacheDir(im.Engine.Major)+"/"+name)
	}
	for _, name := range names {
		sum := sha256.Sum256([]byte(name))
		listing.names += binary.LittleEndian.Uint64(sum[:])
		if strings.HasSuffix(name, ".md5") {
			paths = append(paths, folder+"/"+name)
		}
	}
	slices.Sort(paths)
	listing.files = tree.Stat(game.Dir, paths)
	return listing
}

// survey reads the inputs and identifies the cache, side by side. The cache is "" if there is none.
func (im Importer) survey(game *project.Project) (in inputs, cache string, err error) {
	listed := make(chan cacheListing, 1)
	go func() { listed <- im.listCache(game) }()
	in, err = im.readInputs(game)
	listing := <-listed
	if err != nil || listing.names == 0 && len(listing.files) == 0 {
		return in, "", err
	}
	digest, err := im.Hasher.Digest(game.Dir, listing.files)
	return in, fmt.Sprint(digest, " ", listing.names), err
}
