package watch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

type bench struct {
	*Watcher
	t       *testing.T
	ignored []string
}

func watching(t *testing.T) *bench {
	top := env.Project(t, "-- ci/gdgate.toml --\n-- ci/rules.sh --\n-- game/a.gd --\n-- tool.sh --\n")
	w, err := New(filepath.Join(top, "ci"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.Close)
	w.Cover([]string{w.root, filepath.Join(top, "game")}, []string{filepath.Join(top, "tool.sh")})
	return &bench{Watcher: w, t: t}
}

func (b *bench) write(name, text string) { env.Write(b.t, filepath.Join(b.root, name), text) }

// next is nil if the watcher stays at rest.
func (b *bench) next() []string {
	ctx, cancel := context.WithTimeout(b.t.Context(), 3*time.Second)
	defer cancel()
	changed, _ := b.Next(ctx, func(names []string) { b.ignored = append(b.ignored, names...) })
	return changed
}

func TestAChangeDuringARunCallsForAnother(t *testing.T) {
	t.Parallel()
	b := watching(t)
	for _, change := range []struct {
		name string
		make func(path string) error
	}{
		{"rules.sh", func(path string) error { return os.WriteFile(path, []byte("1"), 0o644) }},
		{"rules.sh", func(path string) error { return os.Chmod(path, 0o555) }},
		{"../game/a.gd", os.Remove},
		{"../tool.sh", os.Remove},
		{"empty", func(path string) error { return os.Mkdir(path, 0o755) }},
		{"../game/link", func(path string) error { return os.Symlink("nowhere", path) }},
	} {
		if change.name == "../game/link" && !env.CanSymlink(t) {
			continue
		}
		if err := change.make(filepath.Join(b.root, change.name)); err != nil || !b.Stirred() {
			t.Fatal(change.name, err)
		}
		if got := b.next(); !slices.Equal(got, []string{change.name}) {
			t.Errorf("%s changed, but the answer is %q", change.name, got)
		}
	}
}

func TestWhatASuiteWritesComesToRest(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		suite func(b *bench, run int)
		runs  int
		told  bool
	}{
		"the same":    {func(b *bench, _ int) { b.write("out.txt", "same") }, 2, false},
		"a time":      {func(b *bench, run int) { b.write("out.txt", fmt.Sprint(run)) }, patience, true},
		"a resource":  {func(b *bench, run int) { b.write("out.tres", fmt.Sprint(run)) }, patienceByHand, true},
		"new folders": {func(b *bench, run int) { b.write(fmt.Sprint(run, "/shot.png"), "") }, patience, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b, runs := watching(t), 1
			for c.suite(b, runs); runs < 10 && b.next() != nil; c.suite(b, runs) {
				runs++
			}
			if runs != c.runs || c.told != (len(b.ignored) > 0) {
				t.Errorf("%d runs, and told of %q", runs, b.ignored)
			}
			b.write("rules.sh", "saved")
			if got := b.next(); !slices.Contains(got, "rules.sh") {
				t.Errorf("a save beside the suite's output: %q", got)
			}
		})
	}
}

func TestABusyLogHidesNoSave(t *testing.T) {
	t.Parallel()
	b := watching(t)
	b.write("rules.sh", "saved")
	answer := make(chan []string)
	go func() { answer <- b.next() }()
	for {
		select {
		case got := <-answer:
			if !slices.Equal(got, []string{"rules.sh"}) {
				t.Errorf("the answer is %q", got)
			}
			return
		case <-time.After(quiet / 10):
			b.write("game.log", "tick")
		}
	}
}
