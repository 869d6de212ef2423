package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
)

// headSize holds the mark of every kind of report.
const headSize = 4 << 10

// reportHead matches the start of each report that any release has written, also after a tool has spaced it anew.
var reportHead = regexp.MustCompile(`(?s)\A\x{FEFF}?\s*(?:` + strings.Join([]string{
	`\{\s*"version":\s*\d+,\s*"result":\s*"\w+",\s*"partial":`,
	`\{\s*"\$schema":\s*"[^"]*sarif[^"]*".*?"driver":\s*\{\s*"name":\s*"gdgate"`,
	`<\?xml[^>]*>\s*<(?:testsuites name|coverage [^>]*version)="gdgate"`,
	`<!doctype html>.*require-trusted-types-for.*<title>(?:GREEN|RED|PARTIAL|UNTRUSTED|INTERRUPTED): `,
	`TN:\r?\nSF:[^\r\n]*\.(?:gd|tscn|tres)\r?\n`,
}, "|") + `)`)

// listingHead is the start of what `list --json` writes, which a file of the user's might share.
var listingHead = regexp.MustCompile(`\A\{\s*"version":\s*\d+,\s*"suites":`)

// refuseToReplace lets a report replace only an empty file or an earlier report.
func (f reportFile) refuseToReplace() error {
	next := fmt.Sprintf("%s takes the name of a new file to write, as in %s report%s", f.flag, f.flag, f.ending)
	if name := filepath.Base(f.path); project.IsCode(name) || name == project.File || name == plan.ConfigFile || name == plan.LockFile {
		return fmt.Errorf("%s %s would put the report in place of a file of the project; %s", f.flag, f.path, next)
	}
	earlier, err := holdsReport(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && earlier:
		return nil
	case err != nil:
		return f.unwritable(err)
	}
	return fmt.Errorf("%s %s would replace a file that is no report of gdgate's, and nothing was changed; %s. If the file can go, delete it first",
		f.flag, f.path, next)
}

func holdsReport(path string) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return false, errors.New("it is a folder")
	}
	head, err := io.ReadAll(io.LimitReader(file, headSize))
	if err != nil || !listingHead.Match(head) {
		return len(head) == 0 || reportHead.Match(head), err
	}
	whole, err := files.Read(path, files.SourceLimit)
	return bytes.Contains(whole, []byte(`"left_out":`)), err
}

// refuseSharedPath keeps one report from replacing another of the same run.
func refuseSharedPath(reports []reportFile) error {
	taken := map[string]string{}
	for _, file := range reports {
		path, _ := filepath.Abs(file.path)
		if other := taken[path]; other != "" && !isDevice(file.path) {
			return fmt.Errorf("%s and %s both name %s; give each report a file of its own", other, file.flag, file.path)
		}
		taken[path] = file.flag
	}
	return nil
}
