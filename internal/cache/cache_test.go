package cache

import (
	"crypto/sha256"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gdgate/internal/executor"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

var sums = executor.Work{Name: "sums"}

const sample = "-- read.gd --\nDoor.new(OS.get_environment(\"LEVEL\"))\n-- other.gd --\n-- levels/one --\n"

func classList(names ...string) (text string) {
	for _, name := range names {
		text += fmt.Sprintf("{\n\"base\": &\"Node\",\n\"class\": &\"%s\"\n}, ", name)
	}
	return "list=[" + text + "]"
}

func recordIn(root string) string { return filepath.Join(root, ".gdgate", "reads") }

func open(t *testing.T, root string) *Cache {
	c := Open(t.Context(), &plan.Plan{Root: root}, executor.Executor{ProjectDir: root}, tree.NewHasher(filepath.Join(root, ".gdgate", "sums")), recordIn(root))
	c.Reuses = true
	return c
}

// recorded is a project in which some work has read a script, the class list, a folder and an absent file.
func recorded(t *testing.T, meanwhile func(root string)) (root string) {
	root = env.Project(t, sample+"-- .gdgate/sums --\n-- "+project.ClassList+" --\n"+classList("Window2"))
	c, seen := open(t, root), reads.NewLog()
	for _, name := range []string{"read.gd", project.ClassList, "levels", "absent"} {
		seen.Add(filepath.Join(root, name))
	}
	meanwhile(root)
	c.Keep(sums, seen, 4)
	c.Save(func(string) bool { return true })
	return root
}

func holds(t *testing.T, root string) bool {
	var value int
	return open(t, root).Recall(sums, &value).Holds() && value == 4
}

func TestAResultHoldsUntilWhatItReadChanges(t *testing.T) {
	for _, edit := range []struct {
		file, text string
		holds      bool
	}{
		{"other.gd", "edited", true}, {"new.gd", "", true}, {"levels/one", "edited", true},
		{"read.gd", "edited", false}, {"absent", "", false}, {"levels/two", "", false},
		{project.ClassList, classList("Window2", "Wall"), true}, {project.ClassList, classList("Window2", "Door"), false},
		{project.ClassList, `list=[{"class": "Wall"}]`, false},
	} {
		root := recorded(t, func(string) {})
		if env.Write(t, filepath.Join(root, edit.file), edit.text); holds(t, root) != edit.holds {
			t.Errorf("%+v", edit)
		}
	}
}

func TestAVariableCountsIfItIsNamedOrSteers(t *testing.T) {
	root := recorded(t, func(string) {})
	for name, want := range map[string]bool{"JOB_NUMBER": true, "LEVEL": false, "TZ": false} {
		t.Run(name, func(t *testing.T) {
			if t.Setenv(name, "another"); holds(t, root) != want {
				t.Errorf("holds is not %t", want)
			}
		})
	}
}

func TestOtherSettingsAreAMiss(t *testing.T) {
	if why := open(t, recorded(t, func(string) {})).Look(executor.Work{Name: sums.Name, Settings: "strict"}).Why; why != "its settings changed" {
		t.Errorf("why is %q", why)
	}
}

func TestAFileThatChangesDuringTheWorkIsNotRecorded(t *testing.T) {
	root := recorded(t, func(root string) { env.Write(t, filepath.Join(root, "read.gd"), "edited") })
	if standing := open(t, root).Look(sums); standing.Found || standing.Why != "read.gd changed during its last run" {
		t.Errorf("%+v", standing)
	}
}

func TestACopyElsewhereIsJudgedByItsOwnFiles(t *testing.T) {
	root, moved := recorded(t, func(string) {}), t.TempDir()
	if err := os.CopyFS(moved, os.DirFS(root)); err != nil {
		t.Fatal(err)
	}
	_ = filepath.WalkDir(root, func(path string, entry os.DirEntry, _ error) error {
		info, _ := entry.Info()
		return os.Chmod(moved+path[len(root):], info.Mode())
	})
	if !holds(t, moved) {
		t.Errorf("%+v", open(t, moved).Look(sums).Recalled)
	}
	if env.Write(t, filepath.Join(moved, "read.gd"), "edited"); holds(t, moved) || !holds(t, root) {
		t.Error("an edit to the copy was put down to the wrong folder")
	}
}

func TestADamagedOrOlderRecordIsAMiss(t *testing.T) {
	root := recorded(t, func(string) {})
	whole, _ := os.ReadFile(recordIn(root))
	flipped := slices.Clone(whole)
	flipped[len(flipped)-9] ^= 1
	for _, data := range []string{"", `{"version": 1}`, format, string(whole[:len(whole)/2]), string(flipped), "gdgate reads 0" + string(whole[len(format)-1:])} {
		if env.Write(t, recordIn(root), data); holds(t, root) {
			t.Errorf("%.40q holds", data)
		}
	}
	if env.Write(t, recordIn(root), string(whole)); !holds(t, root) {
		t.Error("the whole record does not hold")
	}
}

func TestARedEndsTheTrustInAGreen(t *testing.T) {
	root := recorded(t, func(string) {})
	Distrust(recordIn(root), "it failed", func(name string) bool { return name == sums.Name })
	if standing := open(t, root).Look(sums); standing.Found || !standing.Unfit {
		t.Errorf("%+v", standing)
	}
}

func TestWhatIsNoLongerNeededDoesNotPileUp(t *testing.T) {
	root := recorded(t, func(string) {})
	c := open(t, root)
	for i := range 3 * mostSpare {
		seen := reads.NewLog()
		seen.Add(filepath.Join(root, fmt.Sprint("file", i)))
		c.Keep(executor.Work{Name: fmt.Sprint("gone ", i)}, seen, i)
	}
	c.Save(func(name string) bool { return name == sums.Name })
	if kept := load(recordIn(root)); len(kept.Entries) != mostSpare+1 || len(kept.Inputs) != mostSpare+4 || !holds(t, root) {
		t.Errorf("%d entries and %d inputs", len(kept.Entries), len(kept.Inputs))
	}
}

// FuzzRecord gives damage a sum that fits, so that it reaches the decoder.
func FuzzRecord(f *testing.F) {
	whole := record{Inputs: []input{{Name: "read.gd"}}, Entries: map[string]entry{sums.Name: {Inputs: big.NewInt(1)}}}.encode()
	f.Add(whole[len(format)+sha256.Size:])
	path := filepath.Join(f.TempDir(), "reads")
	f.Fuzz(func(t *testing.T, body []byte) {
		sum := sha256.Sum256(body)
		env.Write(t, path, format+string(sum[:])+string(body))
		kept := load(path)
		if env.Write(t, path, string(kept.encode())); len(load(path).Entries) != len(kept.Entries) {
			t.Error("what was loaded cannot be stored")
		}
	})
}
