package screenshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/state"
)

// Baselines is a folder of approved pictures, each at PLATFORM/SUITE/NAME.png.
type Baselines string

// BaselinesIn is the folder that a project commits.
func BaselinesIn(root string) Baselines { return Baselines(filepath.Join(root, plan.BaselinesFolder)) }

func baselinesOf(suite plan.Suite, root string) Baselines {
	return cmp.Or(Baselines(suite.Comparison.Dir), BaselinesIn(root))
}

// plainPath is one that every system can hold as it is.
var plainPath = regexp.MustCompile(`^(?:[\pL\pN_](?:[\pL\pN_. -]{0,100}[\pL\pN_-])?/)+$`)

// folderOf is the suite's name wherever that makes a path, so that a review shows what a picture is of.
func folderOf(suite plan.Suite) string {
	name := suite.Name
	if suite.Shot != nil {
		name = strings.ReplaceAll(name, ":", "/")
	}
	if plainPath.MatchString(name + "/") {
		return name
	}
	return state.Slug(suite.Name)
}

// Path is that of a baseline, given as Picture.Key has it.
func (b Baselines) Path(key string) string { return filepath.Join(string(b), filepath.FromSlash(key)) }

// Approve makes a baseline of a picture, and keeps the engine from importing it.
func (b Baselines) Approve(key, picture string) error {
	data, err := files.Read(picture, fileLimit)
	if err != nil {
		return err
	}
	if err := errors.Join(b.Hide(), os.MkdirAll(filepath.Dir(b.Path(key)), 0o755)); err != nil {
		return err
	}
	return files.Write(b.Path(key), data)
}

// Hide makes the folder, and the file that has the engine pass over it.
func (b Baselines) Hide() error {
	if _, err := os.Stat(b.Path(".gdignore")); err == nil {
		return nil
	}
	if err := os.MkdirAll(string(b), 0o755); err != nil {
		return err
	}
	return files.Write(b.Path(".gdignore"), nil)
}

// platformsWith lists those that have a baseline at SUITE/NAME.png.
func (b Baselines) platformsWith(rest string) (platforms []string) {
	entries, _ := os.ReadDir(string(b))
	for _, entry := range entries {
		if _, err := os.Stat(b.Path(path.Join(entry.Name(), rest))); err == nil {
			platforms = append(platforms, entry.Name())
		}
	}
	return platforms
}

// namesIn lists the baselines in PLATFORM/SUITE.
func (b Baselines) namesIn(folder string) (names []string) {
	entries, _ := os.ReadDir(b.Path(folder))
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".png"); ok && isBaseline(entry) {
			names = append(names, name)
		}
	}
	return names
}

// isBaseline passes over what a file manager or an editor leaves behind.
func isBaseline(entry fs.DirEntry) bool {
	return !entry.IsDir() && path.Ext(entry.Name()) == ".png" && !strings.HasPrefix(entry.Name(), ".")
}

// UnusedNote names the baselines, of any platform, that none of the suites can use, or is "".
// Which names a suite of the kit uses is known only once it has run.
func UnusedNote(root string, suites []plan.Suite) string {
	const most = 10
	shots := map[string]*plan.Shot{}
	for _, suite := range suites {
		if suite.Compares() {
			shots[folderOf(suite)] = suite.Shot
		}
	}
	var unused []string
	_ = fs.WalkDir(os.DirFS(string(BaselinesIn(root))), ".", func(key string, entry fs.DirEntry, _ error) error {
		if entry == nil || !isBaseline(entry) {
			return nil
		}
		_, folder, _ := strings.Cut(path.Dir(key), "/")
		isSize := func(size plan.Size) bool { return size.String()+".png" == entry.Name() }
		if shot, known := shots[folder]; !known || shot != nil && !slices.ContainsFunc(shot.Sizes, isSize) {
			unused = append(unused, key)
		}
		return nil
	})
	if len(unused) == 0 {
		return ""
	}
	names := strings.Join(unused[:min(most, len(unused))], ", ")
	if len(unused) > most {
		names += fmt.Sprintf(" and %d more", len(unused)-most)
	}
	return fmt.Sprintf("no suite uses these in %s: %s. Delete them, or bring back what was compared with them", plan.BaselinesFolder, names)
}
