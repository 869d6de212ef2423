package framework

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

const (
	recordedMark = "@gdgate-MARK "
	recordedDir  = "recorded/"
)

var addons = []string{"gut", "gdUnit4"}

// transcript is a file of fixtures/transcripts: a planted project, what it must get, and under
// recorded/ what the real framework said. Its header has, for each file in the order of running,
//
//	want: FILE pass | again | REASON...
//	warns: FILE REASON...
//
// besides `says: TEXT`, which the results must contain, `only: TEST` and `launcher: 4.1`.
// A folder such as gut-9.4.0 holds what that version said of the same projects. A file there has a
// header only where the version must get something else.
type transcript struct {
	path    string
	archive *txtar.Archive
	// base has the project, and the header unless archive has one.
	base *txtar.Archive
}

// recording is what one process left. Its ending is an exit code or "killed".
type recording struct{ stdout, stderr, report, ending string }

func transcriptsOf(t testing.TB, addon string) (all []transcript) {
	paths, _ := filepath.Glob(env.Path("fixtures", "transcripts", strings.ToLower(addon), "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("no transcripts of %s", addon)
	}
	for _, path := range paths {
		all = append(all, loadTranscript(t, addon, strings.TrimSuffix(filepath.Base(path), ".txtar")))
	}
	return all
}

func loadTranscript(t testing.TB, addon, name string) transcript {
	path := env.Path("fixtures", "transcripts", strings.ToLower(addon), name+".txtar")
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	c := transcript{path, archive, archive}
	if addon, _, versioned := strings.Cut(addon, "-"); versioned {
		c.base = loadTranscript(t, addon, name).archive
	}
	return c
}

// versions names every folder of transcripts.
func versions(t testing.TB) (names []string) {
	entries, err := os.ReadDir(env.Path("fixtures", "transcripts"))
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (c transcript) header(key string) (values []string) {
	for line := range strings.Lines(cmp.Or(string(c.archive.Comment), string(c.base.Comment))) {
		if value, ok := strings.CutPrefix(line, key+": "); ok {
			values = append(values, strings.TrimSpace(value))
		}
	}
	return values
}

func (c transcript) recording() recording {
	parts := map[string]string{}
	for _, file := range c.archive.Files {
		parts[strings.TrimPrefix(file.Name, recordedDir)] = string(file.Data)
	}
	return recording{parts["stdout"], parts["stderr"], parts["report.xml"], strings.TrimSpace(parts["ending"])}
}

func (c transcript) planted() []txtar.File {
	return slices.DeleteFunc(slices.Clone(c.base.Files), func(file txtar.File) bool { return strings.HasPrefix(file.Name, recordedDir) })
}

// order writes the planted project into dir.
func (c transcript) order(t testing.TB, dir string) Order {
	env.Write(t, filepath.Join(dir, project.File), "config_version=5\n")
	for _, file := range c.planted() {
		env.Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
	files, _ := find(t, dir)
	order := Order{Dir: t.TempDir(), Minor: 6}
	if slices.Contains(c.header("launcher"), "4.1") {
		order.Minor = 1
	}
	for _, want := range c.header("want") {
		name := strings.Fields(want)[0]
		order.Entries = append(order.Entries, Entry{File: files[name], Path: "res://" + name, Only: c.header("only")})
	}
	return order
}

func find(t testing.TB, dir string) (map[string]*File, []*Use) {
	t.Helper()
	game, err := project.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	files, uses, err := Find(game)
	if err != nil {
		t.Fatal(err)
	}
	return files, uses
}

func quietReader(order Order) *Reader {
	return NewReader(order, recordedMark, Watcher{Line: func(int, string) {}, Began: func(int) {}, Ended: func(int, bool) {}})
}

func (r recording) replay(order Order) []FileResult {
	reader := quietReader(order)
	stdout, stderr := reader.Streams()
	_, _ = stdout.Write([]byte(r.stdout))
	_, _ = stderr.Write([]byte(r.stderr))
	end := End{Over: true, Ending: gates.Killed("killed"), Report: []byte(r.report)}
	if code, err := strconv.Atoi(r.ending); err == nil {
		end.Ending, end.Exited, end.Code = gates.Exited(code), true, code
	}
	return reader.Judge(end)
}

func reasons(findings []gates.Finding) string {
	var words []string
	for _, finding := range findings {
		words = append(words, string(finding.Reason))
	}
	return strings.Join(words, " ")
}

func outcomeOf(result FileResult) string {
	switch {
	case result.Passed():
		return "pass"
	case !result.Judged():
		return "again"
	}
	return cmp.Or(reasons(result.Findings), "skip")
}

func describe(results []FileResult) string {
	var text strings.Builder
	for _, result := range results {
		for _, test := range result.Tests {
			fmt.Fprintf(&text, "%s %s %s:%d %s\n", test.Name, cmp.Or(test.Status, "not-run"), test.File, test.Line, test.Message)
		}
		for _, f := range slices.Concat(result.Findings, result.Warnings) {
			fmt.Fprintf(&text, "%s:%d: %s: %s\n%s\n", f.File, f.Line, f.Reason, f.Message, f.Hint)
		}
	}
	return strings.ReplaceAll(text.String(), "res://", "")
}

func (c transcript) check(t *testing.T, order Order, results []FileResult) {
	var got, warned []string
	for i, result := range results {
		name := strings.TrimPrefix(order.Entries[i].Path, "res://")
		if got = append(got, name+" "+outcomeOf(result)); len(result.Warnings) > 0 && result.Passed() {
			warned = append(warned, name+" "+reasons(result.Warnings))
		}
	}
	text := describe(results)
	if !slices.Equal(got, c.header("want")) || !slices.Equal(warned, c.header("warns")) {
		t.Errorf("got %q, warned of %q\nwant %q and %q\n%s", got, warned, c.header("want"), c.header("warns"), text)
	}
	for _, said := range c.header("says") {
		if !strings.Contains(text, said) {
			t.Errorf("the results lack %q\n%s", said, text)
		}
	}
}

func TestTranscripts(t *testing.T) {
	for _, addon := range versions(t) {
		for _, c := range transcriptsOf(t, addon) {
			t.Run(addon+"/"+filepath.Base(c.path), func(t *testing.T) {
				order := c.order(t, t.TempDir())
				c.check(t, order, c.recording().replay(order))
			})
		}
	}
}

// The end-to-end tests replay these in place of the controls.
func TestTheControlsAreRecordedAsTheyArePlanted(t *testing.T) {
	for _, addon := range addons {
		c := loadTranscript(t, addon, "controls")
		var planted []txtar.File
		for _, file := range c.order(t, t.TempDir()).Entries[0].Planted() {
			planted = append(planted, txtar.File{Name: file.FileName, Data: []byte(file.Source)})
		}
		if !reflect.DeepEqual(planted, c.planted()) {
			t.Errorf("record %s anew with these files:\n%s", c.path, txtar.Format(&txtar.Archive{Files: planted}))
		}
	}
}
