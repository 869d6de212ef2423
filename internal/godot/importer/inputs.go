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

// inputs is everything on which the result of an import depends, apart from the classes and uids that gdgate can list by itself.
type inputs struct {
	digest string
	// assets maps each imported file to the sums of its content and its settings.
	assets map[string][2]tree.Sum
	// empty means that no importer would have anything to do.
	empty bool
}

func (im Importer) readInputs(game *project.Project) (inputs, error) {
	hash := sha256.New()
	in := inputs{assets: make(map[string][2]tree.Sum, len(game.Files)/2), empty: true}
	extensible, importing := hasPlugins(game), importingScripts(game)
	var entry []byte
	for _, file := range game.Files {
		fact, err := im.factOf(game, file, importing, in.assets)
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
func (im Importer) factOf(
	game *project.Project, file tree.File, importing map[string]*project.Script, assets map[string][2]tree.Sum,
) (string, error) {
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
	case name == project.File:
		return settingsFact(game, importing), nil
	case im.Engine.Major == 3:
		return "", nil
	case importing[name] != nil:
		return "present" + classFact(game, importing[name]), nil
	case ext == ".uid" && statesItsUID(strings.TrimSuffix(name, ".uid")):
		return "", nil
	case slices.Contains(binaryResources, ext):
		return project.BinaryUID(game.Abs(name)), nil
	case ext == ".cs":
		if source, err := game.Read(name); err != nil || !strings.Contains(source, "GlobalClass") {
			return "", err
		}
	case !slices.Contains([]string{".uid", ".scn", ".res", ".gdextension"}, ext):
		return "", nil
	}
	sum, err := im.Hasher.Sum(game.Dir, file)
	return fmt.Sprint(sum, game.Has(strings.TrimSuffix(name, ".uid"))), err
}

// cacheListing is the engine's cache without its lists of classes and uids, which the editor or a clean-up may have changed.
type cacheListing struct {
	// names is a sum over the names of the products, in any order.
	names uint64
	// files has the list of extensions, and each asset's .md5 file, which is rewritten with its products.
	files []tree.File
}

func (im Importer) listCache(game *project.Project) (listing cacheListing) {
	folder := game.ImportedDir(im.Engine.Major)
	var names []string
	paths := []string{game.CacheDir(im.Engine.Major) + "/extension_list.cfg"}
	if handle, err := os.Open(filepath.Join(game.Dir, folder)); err == nil {
		names, _ = handle.Readdirnames(-1)
		_ = handle.Close()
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

// survey reads the inputs and identifies the cache, side by side. The cache is "" if it holds no asset or extension.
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
