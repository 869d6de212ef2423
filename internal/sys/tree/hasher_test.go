package tree

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

func digest(t *testing.T, dir, memory string, age time.Duration) string {
	t.Helper()
	files, err := All(dir)
	if err != nil {
		t.Fatal(err)
	}
	for i := range files {
		files[i].Stamp.Changed -= int64(age)
	}
	hasher := NewHasher(memory)
	defer hasher.Save()
	sum, err := hasher.Digest(dir, files)
	if err != nil {
		t.Fatal(err)
	}
	return sum
}

func TestAnEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	for _, age := range []time.Duration{0, time.Hour} {
		dir, memory := env.Project(t, "-- a --\none\n"), filepath.Join(t.TempDir(), "sums")
		path := filepath.Join(dir, "a")
		info, _ := os.Stat(path)
		before := digest(t, dir, memory, age)
		time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
		env.Write(t, path, "two\n")
		if err := os.Chtimes(path, info.ModTime(), info.ModTime()); err != nil {
			t.Fatal(err)
		}
		if digest(t, dir, memory, age) == before {
			t.Errorf("unseen in a file that is %v old", age)
		}
	}
}

func TestOnlyASettledFileIsRemembered(t *testing.T) {
	dir, memory := env.Project(t, "-- a --\none\n"), filepath.Join(t.TempDir(), "sums")
	want := digest(t, dir, memory, 0)
	if len(NewHasher(memory).load().known) != 0 {
		t.Error("a file that was only just written is trusted by its stamp")
	}
	digest(t, dir, memory, time.Hour)
	data, _ := os.ReadFile(memory)
	if len(NewHasher(memory).load().known) != 1 {
		t.Fatal("nothing is remembered")
	}
	data[len(data)-1]++
	env.Write(t, memory, string(data))
	if digest(t, dir, memory, time.Hour) != want {
		t.Error("a damaged memory is believed")
	}
}
