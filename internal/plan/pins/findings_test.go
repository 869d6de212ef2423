package pins

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestFindingsAreReadBackAndTheNewestVersionIsWritten(t *testing.T) {
	lock := Lock{Suites: Pins{"a": {Checks: 1}}, Findings: Findings{{Kind: "wiring", File: "a \"b\".gd", Message: "no\nnode"}: 2}}
	path := filepath.Join(t.TempDir(), "gdgate.lock")
	if err := os.WriteFile(path, lock.Format(), 0o644); err != nil {
		t.Fatal(err)
	}
	if read, err := ReadLock(path); err != nil || !reflect.DeepEqual(read, lock) {
		t.Errorf("%+v, %v", read, err)
	}
	if bare := (Lock{Suites: lock.Suites}).Format(); !strings.Contains(string(bare), "version = 2") {
		t.Errorf("%s", bare)
	}
}
