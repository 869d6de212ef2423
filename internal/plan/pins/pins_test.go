package pins

import (
	"maps"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/test/env"
)

func TestADamagedLockIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "version: is missing",
		"version = 3\n":                        "newer gdgate",
		"version = 1\n<<<<<<< HEAD\n":          "gdgate.lock:2: has a merge conflict",
		"version = 1\n[suites]\na = {}\n":      "gdgate.lock:3: checks: is missing",
		"version = 1\n[suites]\na.checks = -1": "must be at least 0",
	} {
		path := filepath.Join(t.TempDir(), "gdgate.lock")
		env.Write(t, path, text)
		if _, err := ReadLock(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "gdgate pin") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestFallen(t *testing.T) {
	old := Pins{"gone": {3, "V"}, "fell": {5, "V"}, "rose": {5, "V"}, "other": {1, "V"}}
	got := strings.Join(old.Fallen(Pins{"fell": {4, "V"}, "rose": {6, "V"}, "other": {1, "W"}, "new": {}}), "\n")
	if got != "fell: checks fell from 5 to 4\ngone: removed, with its 3 checks\nother: verdict changed from \"V\" to \"W\"" {
		t.Error(got)
	}
}

func read(data []byte) (Pins, error) {
	top, err := tomlfile.Parse("gdgate.lock", data)
	if err != nil {
		return nil, err
	}
	lock, err := parse(top)
	return lock.Suites, err
}

func FuzzLock(f *testing.F) {
	f.Add("tests/é \"a\".gd", "A\\B\x1b\n", uint16(12))
	f.Add("version = 1\n[suites]\na = { checks = [{}] }\n[[x.y]]\n", "", uint16(0))
	f.Fuzz(func(t *testing.T, name, verdict string, checks uint16) {
		if _, err := read([]byte(name)); err != nil && !strings.HasPrefix(err.Error(), "gdgate.lock:") {
			t.Errorf("an error without a place: %v", err)
		}
		pins := Pins{name: {int(checks), verdict}}
		got, err := read(Lock{Suites: pins}.Format())
		if err != nil || utf8.ValidString(name) && utf8.ValidString(verdict) && !maps.Equal(got, pins) {
			t.Errorf("wrote %v, read %v, %v", pins, got, err)
		}
	})
}
