package files

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestReadRefusesWhatIsTooLargeOrNoFile(t *testing.T) {
	dir := env.Project(t, "-- four --\nabc\n")
	if data, err := Read(filepath.Join(dir, "four"), 4); err != nil || string(data) != "abc\n" {
		t.Errorf("at the limit: %q, %v", data, err)
	}
	for name, want := range map[string]string{"four": "larger than the limit", ".": "not a regular file", "gone": "gone"} {
		if _, err := Read(filepath.Join(dir, name), 3); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAByteOrderMarkChoosesTheEncoding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a")
	for _, saved := range []string{"aé", "\xef\xbb\xbfaé", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a\x00\xe9"} {
		env.Write(t, path, saved)
		if data, err := ReadDecoded(path, 100); err != nil || string(data) != "aé" {
			t.Errorf("%q reads as %q, %v", saved, data, err)
		}
	}
}

func TestWriteReplacesAFileOrLeavesAllAsItWas(t *testing.T) {
	dir := env.Project(t, "-- file --\nold\n-- folder/kept --\n")
	if err := Write(filepath.Join(dir, "file"), []byte("new")); err != nil || contentOf(t, filepath.Join(dir, "file")) != "new" {
		t.Errorf("the file is not replaced: %v", err)
	}
	if Write(filepath.Join(dir, "folder"), nil) == nil {
		t.Error("a folder was replaced")
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestStreamsDoNotCutIntoEachOthersLines(t *testing.T) {
	path := filepath.Join(t.TempDir(), "logs", "a.log")
	log, watched := CreateLog(path), ""
	stdout, stderr := log.Stream(func(line string) { watched += line + ";" }), log.Stream(nil)
	_, _ = io.WriteString(stdout, "one ")
	_, _ = io.WriteString(stderr, "error\n")
	_, _ = io.WriteString(stdout, "line\nunended")
	if err := log.Close("a finding"); err != nil {
		t.Fatal(err)
	}
	if got := contentOf(t, path); got != "error\none line\nunended\n[gdgate] a finding\n" || watched != "one line;unended;" {
		t.Errorf("the log is %q, and %q was watched", got, watched)
	}
}

func TestALongLogKeepsBothEnds(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.log")
	log := CreateLog(path)
	_, _ = io.WriteString(log.Stream(nil), "first\n"+strings.Repeat(strings.Repeat("x", 1023)+"\n", 8<<10)+"last\n")
	if err := log.Close(); err != nil {
		t.Fatal(err)
	}
	got := contentOf(t, path)
	if len(got) > headBytes+2*tailBytes+2048 || !strings.HasPrefix(got, "first\n") || !strings.HasSuffix(got, "last\n") || !strings.Contains(got, "are cut here") {
		t.Errorf("the log has %d bytes, from %q to %q", len(got), got[:10], got[len(got)-10:])
	}
}

func TestALogDoesNotFollowALinkToAUsersFile(t *testing.T) {
	dir := env.Project(t, "-- mine --\nmine\n")
	if err := os.Symlink("mine", filepath.Join(dir, "a.log")); err != nil {
		t.Fatal(err)
	}
	if err := CreateLog(filepath.Join(dir, "a.log")).Close("a finding"); err != nil || contentOf(t, filepath.Join(dir, "mine")) != "mine\n" {
		t.Errorf("the user's file is written over, or %v", err)
	}
}

func TestALogThatCannotBeWrittenFailsOnlyAtItsClose(t *testing.T) {
	log := CreateLog(filepath.Join(env.Project(t, "-- file --\n"), "file", "a.log"))
	if _, err := io.WriteString(log.Stream(nil), strings.Repeat("a line\n", 1000)); err != nil || log.Close() == nil {
		t.Errorf("the write gave %v, or the close nothing", err)
	}
}

func TestWriteOutwaitsAReader(t *testing.T) {
	path := filepath.Join(env.Project(t, "-- file --\nold\n"), "file")
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	// On Windows a virus scanner or an editor keeps a file from being replaced while it reads it.
	time.AfterFunc(200*time.Millisecond, func() { _ = reader.Close() })
	if err := Write(path, []byte("new")); err != nil || contentOf(t, path) != "new" {
		t.Errorf("the file is not replaced: %v", err)
	}
}
