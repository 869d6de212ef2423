package confine

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// deeds are what the test program tries once it is confined. Each gets the folders and addresses of the test in its environment.
var deeds = map[string]func() error{
	"write inside": func() error { return os.WriteFile(inside("new"), nil, 0o644) },
	"move inside": func() error {
		return errors.Join(os.Mkdir(inside("sub"), 0o755), os.Rename(inside("own"), inside("sub/own")))
	},
	"read outside":  func() error { _, err := os.ReadFile(outside("kept")); return err },
	"write outside": func() error { return os.WriteFile(outside("kept"), nil, 0o644) },
	"add outside":   func() error { return os.WriteFile(outside("new"), nil, 0o644) },
	"remove":        func() error { return os.Remove(outside("kept")) },
	"truncate":      func() error { return os.Truncate(outside("kept"), 0) },
	"through link":  func() error { return os.WriteFile(inside("link"), nil, 0o644) },
	"hard link":     func() error { return os.Link(outside("kept"), inside("hard")) },
	"child":         func() error { return exec.Command("rm", "-f", outside("kept")).Run() },
	"metadata": func() error {
		return errors.Join(os.Chmod(outside("kept"), 0), os.Chtimes(outside("kept"), time.Unix(1, 0), time.Unix(1, 0)))
	},
	"tcp":  func() error { return send("tcp", os.Getenv("TCP")) },
	"unix": func() error { return send("unix", os.Getenv("UNIX")) },
	"udp":  func() error { _ = send("udp", os.Getenv("UDP")); _ = sendTo(os.Getenv("UDP")); return nil },
	"host": func() error { _, err := net.Listen("tcp", "127.0.0.1:0"); return err },
	"join": func() error {
		own, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return err
		}
		return send("tcp", own.Addr().String())
	},
}

func inside(name string) string  { return filepath.Join(os.Getenv("INSIDE"), name) }
func outside(name string) string { return filepath.Join(os.Getenv("OUTSIDE"), name) }

func send(network, address string) error {
	connection, err := net.Dial(network, address)
	if err == nil {
		_, err = connection.Write([]byte("hello"))
	}
	return err
}

func sendTo(address string) error {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	to, _ := net.ResolveUDPAddr("udp", address)
	_, err = socket.WriteTo([]byte("hello"), to)
	return err
}

func TestMain(m *testing.M) {
	switch os.Getenv("ROLE") {
	case "deeds":
		for _, name := range slices.Sorted(maps.Keys(deeds)) {
			if deeds[name]() == nil {
				fmt.Print(name, ",")
			}
		}
	case "forbidden":
		forbidNamespaces()
	case "detect":
		fmt.Print(Detect().Describe())
	default:
		os.Exit(m.Run())
	}
}

// try returns the deeds that succeeded, and whether a datagram arrived.
func try(t *testing.T, limits Limits) (done string, arrived bool) {
	in, out := t.TempDir(), t.TempDir()
	kept := filepath.Join(out, "kept")
	tcp, tcpErr := net.Listen("tcp", "127.0.0.1:0")
	udp, udpErr := net.ListenPacket("udp", "127.0.0.1:0")
	local, localErr := net.Listen("unix", filepath.Join(t.TempDir(), "s"))
	err := errors.Join(tcpErr, udpErr, localErr, os.WriteFile(kept, []byte("mine"), 0o644),
		os.WriteFile(filepath.Join(in, "own"), nil, 0o644), os.Symlink(kept, filepath.Join(in, "link")))
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	defer udp.Close()
	defer local.Close()
	before, _ := os.Stat(kept)
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "ROLE=deeds", "GORACE=atexit_sleep_ms=0", "INSIDE="+in, "OUTSIDE="+out,
		"TCP="+tcp.Addr().String(), "UDP="+udp.LocalAddr().String(), "UNIX="+local.Addr().String())
	limits.Writable = []string{in}
	if err := limits.Apply(cmd); err != nil {
		t.Fatal(err)
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	after, err := os.Stat(kept)
	if limits.Files && (err != nil || after.Size() != before.Size() || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime())) {
		t.Errorf("the file outside has changed: %v, %v", after, err)
	}
	_ = udp.SetReadDeadline(time.Now().Add(20 * time.Millisecond))
	_, _, err = udp.ReadFrom(make([]byte, 8))
	return string(output), err == nil
}

func TestAConfinedProcessKeepsToItself(t *testing.T) {
	system := Detect()
	if !system.Files {
		t.Skip(system.Lacks)
	}
	const harmless = "metadata,move inside,read outside,"
	noNamespace := Means{Files: true, Offline: true}
	for _, c := range []struct {
		name    string
		limits  Limits
		want    string
		arrives bool
	}{
		{"all that this system has", Limits{Means: Means{Files: true, Offline: true, Loopback: true, Sockets: system.Sockets}}, "host,join," + harmless + "udp,", false},
		{"older Landlock", Limits{Means: Means{Files: true, Offline: true, Loopback: true}}, "host,join," + harmless + "udp,", false},
		{"no namespace", Limits{Means: noNamespace}, "host," + harmless + "udp,", false},
		{"no namespace, with a display", Limits{Means: noNamespace, Displays: []string{"/none"}}, harmless + "udp,unix,", false},
		{"the network allowed", Limits{Means: system, Network: true}, "host,join," + harmless + "tcp,udp,unix,", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			if c.limits.Loopback && !system.Loopback {
				t.Skip(system.Lacks)
			}
			done, arrived := try(t, c.limits)
			if want := c.want + "write inside,"; done != want || arrived != c.arrives {
				t.Errorf("it did %q, want %q; a datagram arrived: %t", done, want, arrived)
			}
		})
	}
}

func TestTheDeedsSucceedUnconfined(t *testing.T) {
	done, arrived := try(t, Limits{})
	for _, deed := range []string{"add outside", "child", "tcp", "unix", "write outside", "through link"} {
		if !strings.Contains(done, deed+",") || !arrived {
			t.Errorf("it did only %q; a datagram arrived: %t", done, arrived)
		}
	}
}

// forbidNamespaces does as Docker's default profile does, and starts the detection anew.
func forbidNamespaces() {
	namespaces := argumentIs(0, unix.CLONE_NEWUSER|unix.CLONE_NEWNET)
	namespaces.Operation = "BitsSet"
	forbidden := refusal{calls: []string{"clone"}, answer: unix.EPERM}
	forbidden.when = append(forbidden.when, namespaces)
	code, _ := forbidden.assemble()
	runtime.LockOSThread()
	_ = unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
	_ = load(code)
	_ = os.Setenv("ROLE", "detect")
	_ = syscall.Exec(os.Args[0], os.Args, os.Environ())
}

func TestDetectionDoesWithoutNamespaces(t *testing.T) {
	if system := Detect(); !system.Files {
		t.Skip(system.Lacks)
	}
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "ROLE=forbidden", "GORACE=atexit_sleep_ms=0")
	output, err := cmd.CombinedOutput()
	const want = "can write only to its private folders, and can reach no server, not even one that it starts: this system forbids user namespaces"
	if string(output) != want {
		t.Errorf("got %q, %v", output, err)
	}
}
