package tomlfile

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

type settings struct {
	Strict  bool
	Jobs    int
	Timeout time.Duration
	Paths   []string
	Env     map[string]string
}

func read(t *testing.T, text string) (settings, error) {
	t.Helper()
	top, err := Parse("a.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	got := settings{Strict: top.Bool("strict"), Jobs: top.Count("jobs", 2), Timeout: top.Duration("timeout", time.Minute), Env: top.StringMap("env")}
	for _, suite := range top.Tables("suite") {
		got.Paths = append(got.Paths, suite.Strings("paths")...)
	}
	return got, top.Mistakes()
}

func TestValuesAndDefaults(t *testing.T) {
	got, err := read(t, "strict = true\ntimeout = '3s'\nenv = { A = 'b' }\n[[suite]]\npaths = ['a']\n[[suite]]\npaths = ['b']\n")
	if diff := cmp.Diff(settings{true, 2, 3 * time.Second, []string{"a", "b"}, map[string]string{"A": "b"}}, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestAllMistakesComeAtOnceInTheOrderOfTheFile(t *testing.T) {
	_, err := read(t, "timeout = 3\nstrcit = true\njobs = 0\n[[suite]]\n[[suite]]\npaths = ['a', 1]\nstrict = true\n")
	want := regexp.MustCompile(`^a.toml:1: timeout: .*\na.toml:2: strcit: .*strict.*\na.toml:3: jobs: .*\na.toml:6: paths: .*\na.toml:7: strict: .*top of the file.*$`)
	if !want.MatchString(fmt.Sprint(err)) {
		t.Error(err)
	}
}

func TestAFileThatIsNotThereIsEmptyButAFolderIsAnError(t *testing.T) {
	dir := t.TempDir()
	if table, err := Open(filepath.Join(dir, "a.toml"), 100); err != nil || len(table.Keys()) > 0 {
		t.Errorf("%v, %v", table, err)
	}
	if _, err := Open(dir, 100); err == nil {
		t.Error("a folder was read")
	}
}

func TestQuotedTextReadsBack(t *testing.T) {
	const text = "a \"b\" \\d é\n\x00\x7f"
	if got, err := read(t, "env.A = "+Quote(text)); err != nil || got.Env["A"] != text {
		t.Errorf("%q, %v", got.Env["A"], err)
	}
}
