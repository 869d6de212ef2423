package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"

	"gdgate/internal/command/newsuite"
	"gdgate/internal/plan"
)

// destination refuses a file before anyone has played for it.
func destination(p *plan.Plan, request Request) (string, error) {
	switch {
	case p.Project == nil:
		return "", fmt.Errorf("%s names no Godot project to record; set `project`, or name one with -C", plan.ConfigFile)
	case p.Project.Major() == 3:
		return "", errors.New("end-to-end tests need Godot 4, and this is a Godot 3 project; `gdgate smoke --play` works on it")
	case path.Ext(request.File) != ".gd":
		return "", fmt.Errorf("%s does not end in .gd; name the test's file, such as tests/test_first_level.gd", request.File)
	}
	name, err := newsuite.InProject(p.Project, request.From, request.File)
	if err != nil {
		return "", err
	}
	_, err = os.Lstat(p.Project.Abs(name))
	if err == nil {
		return "", fmt.Errorf("%s exists already, and is left as it is; name a new file", name)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot write %s: %w; name another file", name, err)
	}
	return name, nil
}
