package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/alecthomas/kong"

	"gdgate/internal/report"
	"gdgate/internal/report/ci"
	"gdgate/internal/report/html"
	"gdgate/internal/sys/files"
)

type reportFlags struct {
	stdout io.Writer

	JSON  string `name:"json" placeholder:"FILE" help:"Write the report as JSON; - is standard output."`
	JUnit string `name:"junit" placeholder:"FILE" help:"Write the report as JUnit XML."`
	HTML  string `name:"html" placeholder:"FILE" help:"Write the report as one HTML page, with logs and pictures."`
	SARIF string `name:"sarif" placeholder:"FILE" help:"Write the findings as SARIF, for code scanning."`
	// own is the reports that only the command at hand has.
	own []reportFile
	// takesRefusal means that the JSON can go where it was asked for, with no harm done.
	takesRefusal bool
}

// reportFile is a report that was asked for.
type reportFile struct {
	flag, path string
	// ending is the usual one for its file.
	ending string
	render func(*report.Run) ([]byte, error)
}

func (f reportFlags) files() []reportFile {
	var asked []reportFile
	// The JSON comes last, so that it can tell of another report that could not be written.
	for _, file := range slices.Concat([]reportFile{
		{"--junit", f.JUnit, ".xml", ci.JUnit},
		{"--html", f.HTML, ".html", html.Render},
		{"--sarif", f.SARIF, ".sarif", ci.SARIF},
	}, f.own, []reportFile{{"--json", f.JSON, ".json", (*report.Run).JSON}}) {
		if file.path != "" {
			asked = append(asked, file)
		}
	}
	return asked
}

// reporting is embedded in each command that writes reports.
type reporting struct{}

func (reporting) writesReports() {}

// prepare removes the old reports, so that a refusal cannot leave a stale green, and finds out now
// rather than after the run whether the new ones can be written.
func (f *reportFlags) prepare(command *kong.Node) error {
	if err := f.refuseToOverwrite(command.Target.Addr().Interface()); err != nil {
		return err
	}
	if err := refuseSharedPath(f.files()); err != nil {
		return err
	}
	var refusal error
	_, writes := command.Target.Addr().Interface().(interface{ writesReports() })
	_, writesJSON := command.Target.Addr().Interface().(interface{ writesJSON() })
	for _, file := range f.files() {
		if !writes && (!writesJSON || file.flag != "--json") {
			return fmt.Errorf("`gdgate %s` writes no report; leave out %s", command.Name, file.flag)
		}
		if file.path == toStdout && file.flag != "--json" {
			refusal = cmp.Or(refusal, fmt.Errorf("only --json can go to standard output; give %s a file's name", file.flag))
		}
		var err error
		if file.path != toStdout && !isDevice(file.path) {
			err = file.clear()
		}
		refusal = cmp.Or(refusal, err)
		if file.flag == "--json" {
			f.takesRefusal = err == nil
		}
	}
	return refusal
}

// clear removes an earlier report.
func (f reportFile) clear() error {
	if err := f.refuseToReplace(); err != nil {
		return err
	}
	if err := writeFile(f.path, nil); err != nil {
		return f.unwritable(err)
	}
	if err := os.Remove(f.path); err != nil {
		return f.unwritable(err)
	}
	return nil
}

func (f reportFlags) write(run *report.Run) error {
	for _, file := range f.files() {
		data, err := file.render(run)
		if err == nil {
			err = f.deliver(file.path, data)
		}
		if err != nil {
			return file.unwritable(err)
		}
	}
	return nil
}

func (f reportFlags) deliver(path string, data []byte) error {
	if path == toStdout {
		return writeJSON(f.stdout, data)
	}
	if !isDevice(path) {
		if earlier, err := holdsReport(path); err == nil && !earlier {
			return errors.New("another file has taken its place during the run")
		}
	}
	return writeFile(path, data)
}

func (f reportFile) unwritable(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner // the outer one names a temporary file
	}
	return fmt.Errorf("cannot write %s %s: %w; name a file in a writable folder with room", f.flag, f.path, err)
}

// isDevice is true for such as /dev/stdout, which must be written to, never replaced.
func isDevice(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0 || filepath.Dir(path) == "/dev" || filepath.Dir(path) == "/dev/fd"
}

func writeFile(path string, data []byte) error {
	if isDevice(path) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return errors.Join(err, file.Close())
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.Write(path, data)
}

// refuseToOverwrite keeps a report from replacing, and so first removing, a file that the command is to read.
func (f reportFlags) refuseToOverwrite(command any) error {
	reader, reads := command.(interface{ inputs() []string })
	if !reads {
		return nil
	}
	for _, file := range f.files() {
		target, _ := os.Stat(file.path)
		for _, input := range reader.inputs() {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return fmt.Errorf("%s is to be read, and %s would replace it; write the new report elsewhere", input, file.flag)
			}
		}
	}
	return nil
}
