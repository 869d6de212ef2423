// Package check defines what judges a project before any suite runs. A check is handed its planted
// faults among the project's own files and returns one list of findings, so code that loses a
// real finding loses the planted ones too.
package check

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// PlantLimit is the least time that a planted fault gets: a short --timeout for suites must not make it fail.
const PlantLimit = 60 * time.Second

// Check is one way of finding faults in a project.
type Check interface {
	// Plants lists the faults that Run must find. With none, the check does not apply to the plan;
	// nor does it if [warnings] turns the reason of each one off.
	Plants(p *plan.Plan) []Plant
	Run(ctx context.Context, in Input) Result
}

// Plant is a file with a fault in it, and the finding that it must draw.
type Plant struct {
	// Control is its name in the report. Plants that share one must all be found.
	Control string
	// Cause is the likely reason if it is not found.
	Cause string

	// Name is that of its file, which other plants may share only with the same Source.
	Name, Source string
	// Joins means that the model has it among the files of the project.
	Joins bool
	// Host is the file of the project as which it is read, for rules that go by path.
	Host string

	Reason gates.Reason
	// Rule is the id that its finding must have, unless it is "".
	Rule gates.Kind
	// Says is part of the finding's message. Line, unless it is 0, is the only line that may draw it.
	Says string
	Line int
	// Guess means that its finding is red only under strict.
	Guess bool
	// NeedsClasses means that it may not be found unless the engine has listed its classes.
	NeedsClasses bool
}

// Input is the project and the plants together.
type Input struct {
	Executor executor.Executor
	Plan     *plan.Plan
	Plants   []Plant
	// Dir is a private folder, in which the plants lie or count as lying.
	Dir string
	// OnlyPlants leaves the project's own files out, to prove the check and no more.
	OnlyPlants bool

	// Model is only for an Inferring check.
	Model func() *infer.Model
	// Table, if set, stands for what the engine would say of its classes.
	Table *classes.Table

	// inUse is put off, since a project with no finding has no need of it.
	inUse func() func(file string) bool
	// classes is put off until a check asks.
	classes func() (*classes.Table, error)
}

// Result has the findings in planted and in real files alike.
type Result struct {
	// Findings are red unless they are pinned. Warnings go by their grade, [warnings], comments and pins.
	Findings, Warnings []gates.Finding
	// Unread is for files that the check could not read. Each is a finding, unless another check says what is wrong there.
	Unread                                 []gates.Finding
	Scripts, Resources, PassedOver, Reused int
	Log                                    string
}

// Path is the File of a plant's findings.
func (in Input) Path(plant Plant) string { return filepath.ToSlash(filepath.Join(in.Dir, plant.Name)) }

// PlantAt names the plant in which a finding's File lies, or is "". It goes by the end of the
// path, since the engine respells one that leads into the project.
func (in Input) PlantAt(file string) string {
	_, name, _ := strings.Cut(file, "/"+path.Base(filepath.ToSlash(in.Dir))+"/")
	return name
}

// Script is a real or a planted script, and the File of its findings.
type Script struct {
	*project.Script
	File string
}

// Scripts lists what a check that reads source is to read.
func (in Input) Scripts() []Script {
	var scripts []Script
	if !in.OnlyPlants {
		for _, script := range in.Plan.Project.AllScripts() {
			scripts = append(scripts, Script{script, "res://" + script.Path})
		}
	}
	for _, plant := range in.Plants {
		scripts = append(scripts, Script{project.NewScript(plant.Host, plant.Source, 0), in.Path(plant)})
	}
	return scripts
}
