package godot

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyTheVersionOfAnUnchangedEngineIsRecalled(t *testing.T) {
	dir := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "HOME", "LOCALAPPDATA"} {
		t.Setenv(variable, dir)
	}
	resize := func(name string, size int64) {
		file, err := os.Create(filepath.Join(dir, name))
		if err != nil || file.Truncate(size) != nil || file.Close() != nil {
			t.Fatal("cannot make", name, err)
		}
	}
	resize("Godot_v4", smallestEngine)
	resize("godot_replaced", smallestEngine)
	resize("godot_wrapper", 1000)
	resize("manager", smallestEngine)
	asked := Engine{Path: filepath.Join(dir, "godot_replaced"), Version: "4.5.stable"}
	earlier := "the identity of an earlier file"
	time.Sleep(settleTime)
	for name, want := range map[string]int{"Godot_v4": 6, "godot_wrapper": 0, "manager": 0} {
		answered, later := Engine{Path: filepath.Join(dir, name), Version: "4.6.stable"}, Engine{Path: filepath.Join(dir, name)}
		answered.keepVersion(answered.Identity())
		if later.recallVersion() != (want > 0) || later.Minor != want {
			t.Errorf("%s is recalled as %+v", name, later)
		}
	}
	asked.keepVersion(earlier)
	if later := (Engine{Path: asked.Path}); later.recallVersion() {
		t.Errorf("a replaced engine is recalled as %+v", later)
	}
}
