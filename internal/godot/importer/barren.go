package importer

import (
	"os"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/mirror"
	"gdgate/internal/sys/state"
)

const barrenName = "import-barren.json"

// Barren is an asset of which the last import made nothing, and the head of the .import file that the engine wrote for it.
type Barren struct {
	Name, Settings string
}

// Failed tells an asset that could not be imported from one that is kept as it is.
func (b Barren) Failed() bool { return hasFailed([]byte(b.Settings)) }

// Barren lists those of the last whole import. The project's own .import files do not show them, since no failure is written there.
func (im Importer) Barren() []Barren { return state.Load[[]Barren](im.State, barrenName) }

func (im Importer) recordBarren(game *project.Project, private *mirror.Mirror) {
	fruitful := map[string]bool{}
	products, _ := os.ReadDir(game.Abs(game.ImportedDir(im.Engine.Major)))
	for _, entry := range products {
		if parts := productName.FindStringSubmatch(entry.Name()); parts != nil && !strings.HasSuffix(entry.Name(), ".md5") {
			fruitful[parts[1]] = true
		}
	}
	var barren []Barren
	for _, file := range game.Files {
		// A table that is no translation fails to import, and the game reads it as text.
		if project.IsCode(file.Path) || project.IsSidecar(file.Path) || project.Ext(file.Path) == ".csv" || fruitful[stemOf(file.Path)] {
			continue
		}
		if settings, err := os.ReadFile(private.Path(file.Path + ".import")); err == nil {
			head, _, _ := strings.Cut(string(settings), "[deps]")
			barren = append(barren, Barren{Name: file.Path, Settings: head})
		}
	}
	im.State.Store(barrenName, barren)
}
