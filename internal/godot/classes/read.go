package classes

import (
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot"
)

var (
	//go:embed list4.gd
	list4 []byte
	//go:embed list3.gd
	list3 []byte
	// builtIns3 has the methods of String, Array and the other built-in types of Godot 3, which it tells no script.
	//
	//go:embed builtins3.txt
	builtIns3 string
)

// Starter runs the engine on a script with no window, and returns its stderr.
type Starter func(script string, args ...string) (stderr string, err error)

// read asks the engine. start opens dir, which is an empty folder, as its project.
func read(engine godot.Engine, dir string, start Starter) (*Table, error) {
	settings := "config_version=5\n"
	if engine.Major == 3 {
		settings = "config_version=4\n"
	}
	if err := os.WriteFile(filepath.Join(dir, "project.godot"), []byte(settings), 0o644); err != nil {
		return nil, err
	}
	t := &Table{Classes: map[string]*Class{}, Packed: map[string][]byte{}, Singletons: map[string]string{}, Globals: map[string]*Member{}}
	script, err := t.WriteLister(engine, dir)
	if err != nil {
		return nil, err
	}
	var dumping sync.WaitGroup
	var dumpErr error
	if engine.Major == 3 {
		t.addBuiltIns3()
	} else {
		dumping.Go(func() { dumpErr = t.dumpAPI(dir, script, start) })
	}
	rows, err := start(script)
	dumping.Wait()
	if err := errors.Join(err, dumpErr); err != nil {
		return nil, err
	}
	err = t.addRows(rows)
	t.pack()
	return t, err
}

func (t *Table) dumpAPI(dir, script string, start Starter) error {
	if _, err := start(script, "--dump-extension-api"); err != nil {
		return err
	}
	data, err := os.ReadFile(filepath.Join(dir, "extension_api.json"))
	if err != nil {
		return fmt.Errorf("the engine did not describe its classes with --dump-extension-api: %w", err)
	}
	return t.addAPI(data)
}

// addBuiltIns3 puts them all in one type, whose name no script can use.
func (t *Table) addBuiltIns3() {
	class := t.class("built-in types", "")
	class.BuiltIn = true
	for name := range strings.FieldsSeq(builtIns3) {
		class.members[name] = &Member{Kind: Method, Variadic: true}
	}
}

// WriteLister writes into dir a script that lists the classes which the table lacks, and returns its path.
func (t *Table) WriteLister(engine godot.Engine, dir string) (string, error) {
	script, source := filepath.Join(dir, "list.gd"), list4
	if engine.Major == 3 {
		source = list3
	}
	known := strings.Join(slices.Collect(maps.Keys(t.Classes)), "\n")
	return script, errors.Join(os.WriteFile(script, source, 0o644), os.WriteFile(filepath.Join(dir, "known.txt"), []byte(known), 0o644))
}

// With returns the table with the further classes that its lister has printed in a project, which are those of extensions.
func (t *Table) With(listed string) (*Table, error) {
	more := &Table{Classes: map[string]*Class{}, Packed: map[string][]byte{}, Singletons: t.Singletons, Globals: t.Globals}
	maps.Copy(more.Packed, t.Packed)
	err := more.addRows(listed)
	more.pack()
	maps.Copy(more.Classes, t.Classes)
	more.Actions = t.Actions
	return more, err
}
