package proc

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

// With $PLAY, the tests are a parent that ends once its child holds the lock $LOCK, or that child.
func init() {
	switch lock := os.Getenv("LOCK"); os.Getenv("PLAY") {
	case "parent":
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), "PLAY=child")
		ready, _ := child.StdoutPipe()
		_ = child.Start()
		_, _ = ready.Read(make([]byte, 1))
		syscall.Exit(0)
	case "child":
		held := flock.New(lock)
		_ = held.Lock()
		_, _ = os.Stdout.WriteString("!")
		time.Sleep(time.Minute)
		_ = held.Close()
		syscall.Exit(0)
	}
}

func TestALeftoverIsNamedAndEnded(t *testing.T) {
	supervisor, err := NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	defer supervisor.Close()
	defer AdoptOrphans()()
	self, _ := os.Executable()
	lock := flock.New(filepath.Join(t.TempDir(), "lock"))
	defer lock.Close()
	result, err := supervisor.Run(t.Context(), Spec{Argv: []string{self}, Env: append(os.Environ(), "PLAY=parent", "LOCK="+lock.Path())})
	if err != nil || !slices.ContainsFunc(result.Leftovers, func(name string) bool { return strings.HasPrefix(name, "proc.test") }) {
		t.Errorf("the leftovers are %q (%v)", result.Leftovers, err)
	}
	for deadline := time.Now().Add(30 * time.Second); !lock.Locked(); time.Sleep(10 * time.Millisecond) {
		if _, err := lock.TryLock(); time.Now().After(deadline) {
			t.Fatalf("the child still holds its lock (%v)", err)
		}
	}
}
